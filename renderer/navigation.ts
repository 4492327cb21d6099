import { createContext } from 'svelte';
import type { ImportPreview } from '../main/domain/submissions/preview.ts';

/** The state in which an assignment's screen opens. */
export interface AssignmentEntry {
  id: number;
  /** The class that it was opened from. */
  classId?: number;
  shouldCheckRubric?: boolean;
  /** An import that is waiting for confirmation. */
  preview?: ImportPreview;
  /** The essay to open. Closing it goes back. */
  essayId?: number;
  /** Replaces the way back to the home screen. */
  back?: { label: string; navigate: () => void };
}

export const [getAssignmentOpener, setAssignmentOpener] = createContext<(entry: AssignmentEntry) => void>();
