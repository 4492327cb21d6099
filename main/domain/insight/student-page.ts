import type { FinalGrade } from '../grades/final-grade.ts';
import type { Bounds } from '../rubrics/scale.ts';
import type { TextChange } from './text-changes.ts';

export interface TraitScore extends Bounds {
  name: string;
  /** `min` is the best score. */
  isReversed: boolean;
  /** `score`, converted so that higher is better. */
  orientedScore: number | null;
  /** The teacher's mark or an approved prediction. An unapproved prediction could bias a later mark. */
  score: number | null;
}

/** The released scores of one version. */
export interface VersionScores extends Pick<FinalGrade, 'total' | 'percent' | 'letter'> {
  essayId: number;
  title: string;
  /** One-based, within its submission. */
  draftNumber: number;
  traits: TraitScore[];
  maxTotal: number;
  excused: boolean;
}

export interface StudentPage {
  /** Every version of every submission by the essay's author, oldest assignment first. */
  versions: VersionScores[];
  /** The diff from the previous version, or from the draft that a final follows; null for a first draft or a scan. */
  changes: TextChange[] | null;
  /** The teacher's comments on the previous version. `passage` is empty for a comment on the whole essay. */
  comments: { passage: string; body: string }[];
}
