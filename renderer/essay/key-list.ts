export interface KeyDescription {
  keys: string[];
  action: string;
  /** Replaces `action` while one row is marked across the class. */
  rowAction?: string;
}

/** Every shortcut of the essay screen, in the order of the list that it shows. */
export const ESSAY_KEYS: KeyDescription[] = [
  {
    keys: ['0–9'],
    action: 'Mark this row and go to the next. Past 9, type the points and press Enter.',
    rowAction: 'Mark this row and go to the next essay. Past 9, type the points and press Enter.',
  },
  {
    keys: ['Enter'],
    action: 'Move on, approving the model’s scores if they are shown',
    rowAction: 'Move on, approving this row’s score if it is shown',
  },
  { keys: ['Backspace'], action: 'Take the mark back', rowAction: 'Take the mark or the approval back' },
  { keys: ['←', '→'], action: 'Previous or next essay' },
  { keys: ['↑', '↓'], action: 'Previous or next row', rowAction: 'Scroll the essay' },
  { keys: ['N', 'Shift+N'], action: 'Next or previous passage for this row' },
  { keys: ['V'], action: 'Switch between the text and the pages of a PDF or attachment' },
  { keys: ['+', '-'], action: 'Zoom the pages' },
  { keys: ['[', ']'], action: 'Rotate the pages of the file in view' },
  { keys: ['T'], action: 'Show or hide the task' },
  { keys: ['S'], action: 'Show the model’s scores', rowAction: 'Show the model’s score for this row' },
  { keys: ['R'], action: 'Mark this row across the class', rowAction: 'Back to the whole rubric' },
  { keys: ['A', 'X'], action: 'Accept or dismiss the suggested comment' },
  { keys: ['D'], action: 'On a final, show what changed since the draft' },
  { keys: ['F'], action: 'Open the feedback' },
  { keys: ['Ctrl+Z', 'Ctrl+Shift+Z'], action: 'Undo or redo' },
  { keys: ['Esc'], action: 'Leave a field, then the task, then the essay' },
  { keys: ['?'], action: 'Show this list' },
];
