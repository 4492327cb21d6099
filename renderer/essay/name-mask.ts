import { createContext } from 'svelte';

/** A function that masks the name of the open essay's author in a text, while names are hidden. */
export const [getNameMask, setNameMask] = createContext<(text: string) => string>();
