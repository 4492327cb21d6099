import type { Attachment } from 'svelte/attachments';

/** Calls `saveMark` on `change`. If it rejects, the input reverts, so that it never shows an unsaved mark. */
export function saveMarkOnChange(saveMark: (value: number | null) => Promise<unknown>): Attachment<HTMLInputElement> {
  return (field) => {
    const controller = new AbortController();
    const { signal } = controller;
    let savedValue = field.value;
    async function handleChange(): Promise<void> {
      if (!field.reportValidity()) return;
      const inputValue = field.value;
      try {
        await saveMark(inputValue === '' ? null : Number(inputValue));
        savedValue = inputValue;
      } catch (error) {
        field.value = savedValue;
        throw error;
      }
    }
    field.addEventListener('focus', () => (savedValue = field.value), { signal });
    field.addEventListener('change', handleChange, { signal });
    return () => controller.abort();
  };
}
