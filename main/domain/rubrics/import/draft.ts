// Criteria as a table or an outline states them, before their points and weights are decided.
import type { CriterionTitle } from './criterion-title.ts';
import type { LevelText } from './level-text.ts';

export interface DraftLevel {
  /** What the table's header says about this level. */
  header?: LevelText;
  /** What the level's own cells or lines say. */
  own: LevelText;
  /** The whole of `own`, for when a number in it is not its points. */
  text: string;
}

export interface DraftCriterion extends CriterionTitle {
  levels: DraftLevel[];
  /** The title of the group of criteria that it is in. */
  group?: string;
  /** Why its weight or maximum cannot be used. */
  weightProblem?: string;
  question?: string;
  keyPoints?: string[];
}

/** Sentences for the teacher. A problem prevents the import; a warning is about points that the source does not state. */
export interface Notes {
  problems: string[];
  warnings: string[];
  omissions: string[];
}

export const createNotes = (): Notes => ({ problems: [], warnings: [], omissions: [] });

export interface SectionDraft {
  criteria: DraftCriterion[];
  notes: Notes;
}
