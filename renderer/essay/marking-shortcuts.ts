import type { Criterion } from '../../main/domain/rubrics/rubric.ts';
import { isTyping } from '../keys.ts';
import { containsScore } from './levels.ts';

export type MarkingShortcut =
  | { type: 'mark'; points: number | null }
  | { type: 'move'; offset: 1 | -1 }
  | { type: 'finish' | 'feedback' | 'type-points' | 'reveal' | 'toggle-row' };

const LETTER_SHORTCUTS: Record<string, MarkingShortcut | undefined> = {
  f: { type: 'feedback' },
  r: { type: 'toggle-row' },
  s: { type: 'reveal' },
};

/** A `focusin` handler. By `keydown`, `:focus-visible` no longer distinguishes keyboard focus from a click. */
export function recordKeyboardFocus({ target }: FocusEvent): void {
  if (target instanceof HTMLElement)
    target.dataset.keyboardFocus = target.matches(':is(button, summary):focus-visible') ? 'true' : '';
}

/** Maps `event` to an action on the active `criterion`, or to null if it is not a shortcut. */
export function getMarkingShortcut(event: KeyboardEvent, { levels }: Criterion): MarkingShortcut | null {
  const { key, target } = event;
  if (isTyping(event) || event.altKey) return null;
  if (event.ctrlKey || event.metaKey) return null;
  if (key === 'Enter') {
    // Enter activates a button that has keyboard focus. After a click, it still finishes the essay.
    const hasKeyboardFocus = target instanceof HTMLElement && target.dataset.keyboardFocus;
    return event.repeat || hasKeyboardFocus ? null : { type: 'finish' };
  }
  if (key === 'ArrowDown') return { type: 'move', offset: 1 };
  if (key === 'ArrowUp') return { type: 'move', offset: -1 };
  // A held digit would mark one criterion or essay after another.
  if (event.repeat) return null;
  // If the maximum has two digits, a single digit may be an incomplete mark.
  if (/^\d$/.test(key) && levels.at(-1)!.points > 9) return { type: 'type-points' };

  if (/^\d$/.test(key) && levels.some((level) => containsScore(level, Number(key))))
    return { type: 'mark', points: Number(key) };
  if (key === 'Backspace' || key === 'Delete') return { type: 'mark', points: null };
  return LETTER_SHORTCUTS[key.toLowerCase()] ?? null;
}
