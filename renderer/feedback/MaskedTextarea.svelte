<script lang="ts">
  import { untrack } from 'svelte';
  import type { HTMLTextareaAttributes } from 'svelte/elements';
  import { getNameMask } from '../essay/name-mask.ts';
  import { preferences } from '../preferences.svelte.ts';
  import { MaskedText } from './masked-text.ts';

  interface Props extends Omit<HTMLTextareaAttributes, 'value'> {
    value: string;
    /** Receives the edited text with the student's name intact. */
    onedit: (value: string) => unknown;
  }
  const { value, onedit, ...attributes }: Props = $props();

  const maskName = getNameMask();
  let typed: { value: string; hideNames: boolean; text: MaskedText } | undefined;

  // What the teacher is typing is not masked again, since replacing the field's value would move the caret.
  const text = $derived(
    value === typed?.value && typed.hideNames === preferences.hideNames
      ? typed.text
      : new MaskedText(value, preferences.hideNames ? untrack(() => maskName(value)) : value),
  );
  const displayed = $derived.by(() => {
    // An edit changes `text` in place, and `value` with it.
    void value;
    return text.displayed;
  });

  function handleInput({ currentTarget: field }: { currentTarget: HTMLTextAreaElement }): void {
    typed = { value: text.applyEdit(field.value, field.selectionEnd), hideNames: preferences.hideNames, text };
    onedit(typed.value);
  }
</script>

<textarea {...attributes} value={displayed} oninput={handleInput}></textarea>
