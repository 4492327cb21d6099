<script lang="ts" module>
  import type { TrainingSettings } from '../../main/domain/training/forecast.ts';

  /** Null selects a setting's default. */
  export type SettingsInput = Record<keyof TrainingSettings, string | number | null>;
</script>

<script lang="ts">
  import { NETWORK_NAMES } from './network-names.ts';

  interface Props {
    settings: SettingsInput;
    disabled: boolean;
  }

  let { settings = $bindable(), disabled }: Props = $props();
</script>

<details>
  <summary class="muted">Advanced</summary>
  <fieldset {disabled}>
    <label class="field">
      Network
      <select bind:value={settings.network}>
        <option value={null}>The best for this computer</option>
        {#each Object.entries(NETWORK_NAMES) as [value, name] (value)}<option {value}>{name}</option>{/each}
      </select>
    </label>
    <label class="field">
      Device
      <select bind:value={settings.device}>
        <option value={null}>The fastest in a short trial</option>
        <option value="native">Native TensorFlow</option>
        <option value="webgpu">WebGPU</option>
        <option value="wasm">WebAssembly</option>
      </select>
    </label>
    <label class="field">
      Passes <input type="number" min="1" placeholder="Usual" bind:value={settings.epochs} />
    </label>
    <label class="field">
      Learning rate <input type="number" step="any" placeholder="Usual" bind:value={settings.rate} />
    </label>
  </fieldset>
</details>

<style>
  fieldset {
    display: grid;
    grid-template-columns: 2.4fr 1.7fr 0.8fr 1fr;
    gap: 0.7rem;
    min-width: 0;
    margin: 0.6rem 0 0;
    padding: 0;
    border: 0;
  }
</style>
