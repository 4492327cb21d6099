<script lang="ts">
  import { untrack } from 'svelte';
  import type { LocalTime } from '../../main/domain/grades/lateness.ts';

  interface Props {
    label: string;
    value: LocalTime | null;
    onsave: (dueAt: LocalTime | null) => Promise<void>;
  }
  const { label, value, onsave }: Props = $props();

  const DEFAULT_TIME = '23:59';

  let date = $state(untrack(() => value?.slice(0, 10) ?? ''));
  let time = $state(untrack(() => value?.slice(11) ?? DEFAULT_TIME));

  /** A year that is still being typed, such as 0002, is out of range and is not saved. */
  async function saveDueDate({ currentTarget }: Event & { currentTarget: HTMLInputElement }): Promise<void> {
    if (currentTarget.validity.valid) await onsave(date ? `${date}T${time || DEFAULT_TIME}` : null);
  }
</script>

<div class="row">
  <input type="date" min="2000-01-01" max="2999-12-31" aria-label={label} bind:value={date} onchange={saveDueDate} />
  {#if date}<input type="time" aria-label="{label}: time" bind:value={time} onchange={saveDueDate} />{/if}
</div>
