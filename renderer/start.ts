import '@fontsource-variable/inter/wght.css';
import '@fontsource-variable/source-serif-4/wght.css';
import '@fontsource-variable/source-serif-4/wght-italic.css';
import { mount } from 'svelte';
import App from './App.svelte';
import './styles.css';
import './essay/highlights.css';

mount(App, { target: document.body });
