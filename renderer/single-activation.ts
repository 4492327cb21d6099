// Capture-phase window handlers that make a double click, or a held Enter, act once on every control.

function suppressEvent(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/**
 * Drops every click of a multi-click but the first, whatever has moved under the pointer. Text selection is unaffected,
 * because it happens on `mousedown`. A control for rapid repeated use opts out with `data-repeatable`.
 */
export function suppressRepeatedClick(event: MouseEvent): void {
  const isRepeatable = event.target instanceof Element && event.target.closest('[data-repeatable]') !== null;
  if (event.detail > 1 && !isRepeatable) suppressEvent(event);
}

export function suppressRepeatedEnter(event: KeyboardEvent): void {
  if (event.repeat && event.key === 'Enter' && !(event.target instanceof HTMLTextAreaElement)) suppressEvent(event);
}
