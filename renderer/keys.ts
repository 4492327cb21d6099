/** Whether the event targets an input or a dialog is open; shortcuts are ignored in both cases. */
export function isTyping({ target }: KeyboardEvent): boolean {
  return (
    isInDialog() || (target instanceof Element && target.matches('input:not([type="checkbox"]), textarea, select'))
  );
}

export function isInDialog(): boolean {
  return document.querySelector('dialog[open]') !== null;
}

/** Whether `event` is the shortcut `key`, in either case, outside inputs and dialogs and without Ctrl, Alt or Meta. */
export function isPlainKey(event: KeyboardEvent, key: string): boolean {
  return event.key.toLowerCase() === key && !event.ctrlKey && !event.metaKey && !event.altKey && !isTyping(event);
}
