<script lang="ts">
  import PQueue from 'p-queue';
  import { describeError, DisplayableError } from '../errors.ts';

  interface Props {
    label: string;
    value: number | null;
    /** The value that applies while the field is empty. */
    placeholder?: string;
    /** Saves on `change` only, for a value that a keystroke's save would replace irreversibly. */
    isDeferred?: boolean;
    /** Rejects if `value` is invalid. Null is an empty field. */
    onsave: (value: number | null) => Promise<void>;
    /** Called with the message of a rejected value, and with undefined for an accepted one. */
    onerror: (message?: string) => void;
  }
  const { label, value, placeholder, isDeferred = false, onsave, onerror }: Props = $props();

  let field: HTMLInputElement;
  let isEditing = $state(false);
  let valueBeforeEdit: number | null = null;
  const saveQueue = new PQueue({ concurrency: 1 });
  const storedValue = $derived(value);

  $effect(() => {
    if (!isEditing) field.value = String(storedValue ?? '');
  });

  /** Every keystroke is saved, so a rejected "85" must also revert the "8" that preceded it. */
  async function saveValue(inputValue: number | null, fallbackValue: number | null): Promise<void> {
    try {
      if (Number.isNaN(inputValue)) throw new DisplayableError(`“${label}” must be a number.`);
      await onsave(inputValue);
      onerror();
    } catch (error) {
      onerror(describeError(error));
      await onsave(fallbackValue);
    }
  }

  async function handleEdit({ type }: Event): Promise<void> {
    if (!isEditing) [isEditing, valueBeforeEdit] = [true, storedValue];
    if (type !== (isDeferred ? 'change' : 'input')) return;
    const inputValue = field.value === '' && !field.validity.badInput ? null : field.valueAsNumber;
    return saveQueue.add(() => saveValue(inputValue, valueBeforeEdit));
  }

  async function finishEditing(): Promise<void> {
    await saveQueue.onIdle();
    if (document.activeElement !== field) isEditing = false;
  }
</script>

<label>
  {label}
  <input
    type="number"
    step="any"
    {placeholder}
    bind:this={field}
    oninput={handleEdit}
    onchange={handleEdit}
    onblur={finishEditing}
  />
</label>

<style>
  input[type='number'] {
    width: 4.4rem;
    padding-block: 0.2rem;
    color: var(--text);
  }
</style>
