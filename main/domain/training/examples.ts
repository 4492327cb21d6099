// The essays that a training run learns from, and those that it is evaluated on.
import { z } from 'zod';
import { mean } from '../../../models/math/statistics.ts';
import type { Assignment } from '../assignments/assignment.ts';
import { getCellKey, type Mark } from '../grades/marks.ts';
import { getModelCriteria } from '../rubrics/scale.ts';

/** The scorer's run time is cubic in the number of marks, so only this many of the newest essays are used. */
const MAX_ESSAYS = 3000;

const HELD_OUT_FRACTION = 1 / 4;

export const exampleSelectionSchema = z.object({
  assignmentIds: z.array(z.number().int()).min(1, 'Choose at least one assignment'),
  /** The assignment that the new model is for. The default is the newest of `assignmentIds`. */
  targetId: z.number().int().optional(),
  raterIds: z.array(z.number().int()).min(1, 'Choose whose marks to learn from'),
});

export type ExampleSelection = z.infer<typeof exampleSelectionSchema>;

export const getTargetId = ({ targetId, assignmentIds }: ExampleSelection): number =>
  targetId ?? Math.max(...assignmentIds);

export interface TrainingCandidate {
  /** The version's id. */
  id: number;
  textKey: string;
  wordCount: number;
}

export interface TrainingExample extends TrainingCandidate {
  heldOut: boolean;
}

export interface MarkedExample extends TrainingExample {
  assignment: Assignment;
  /** The current reader has analysed it. */
  isAnalysed: boolean;
  /** By lower-case criterion name. */
  marks: Map<string, number>;
}

/**
 * Deduplicates `candidates` by text key and holds out those with the lowest keys, so the split is stable between runs.
 * An essay in `currentRecord`, which the model in use learned from, is never held out.
 */
export function splitExamples<Candidate extends TrainingCandidate>(
  candidates: Candidate[],
  currentRecord: Set<string>,
): (Candidate & TrainingExample)[] {
  const byKey = new Map(candidates.toSorted((a, b) => a.id - b.id).map((essay) => [essay.textKey, essay]));
  const essays = [...byKey.values()].slice(-MAX_ESSAYS);
  const unseenKeys = essays.map(({ textKey }) => textKey).filter((textKey) => !currentRecord.has(textKey));
  const heldOutKeys = new Set(unseenKeys.sort().slice(0, Math.round(HELD_OUT_FRACTION * essays.length)));
  return essays.map((essay) => ({ ...essay, heldOut: heldOutKeys.has(essay.textKey) }));
}

/** The training targets of one essay: for each criterion the resolved mark, or else the mean over the raters. */
export function combineRaterMarks(
  { rubric }: Assignment,
  versionId: number,
  marksByRater: Map<string, Mark>[],
): MarkedExample['marks'] {
  const entries = getModelCriteria(rubric.criteria).flatMap(({ id, name }) => {
    const marks = marksByRater.flatMap((raterMarks) => raterMarks.get(getCellKey(versionId, id)) ?? []);
    const value = marks.find(({ origin }) => origin === 'resolved')?.value ?? mean(marks.map((mark) => mark.value));
    return marks.length > 0 ? [[name.toLowerCase(), value] as const] : [];
  });
  return new Map(entries);
}
