import { isInDialog } from '../keys.ts';
import { revertStep, type Direction } from './history.svelte.ts';

/** The field that has received input since it took the focus. */
let editedField: EventTarget | null = null;

export function trackEditedField({ type, target }: Event): void {
  editedField = type === 'input' ? target : null;
}

/** Marking by keyboard leaves the focus in the next points field, which has no text to undo until it is edited. */
function isEditingText(): boolean {
  const field = document.activeElement;
  if (!field?.matches('input:not([type="checkbox"], [type="radio"]), textarea')) return false;
  return field === editedField || !field.matches('[type="number"]');
}

/** Runs the Edit menu's Undo or Redo. */
export function runUndoCommand(direction: Direction): void {
  if (isEditingText()) document.execCommand(direction);
  else if (!isInDialog()) void revertStep(direction);
}

export function handleUndoShortcut(event: KeyboardEvent): void {
  const key = event.key.toLowerCase();
  const isShortcut = !event.altKey && (key === 'z' ? event.ctrlKey || event.metaKey : key === 'y' && event.ctrlKey);
  if (!isShortcut) return;
  // Also keeps the menu's accelerator from running the command a second time.
  event.preventDefault();
  if (!event.repeat || isEditingText()) runUndoCommand(key === 'y' || event.shiftKey ? 'redo' : 'undo');
}
