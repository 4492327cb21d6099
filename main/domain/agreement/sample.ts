// Selects the marks that agreement is measured on. Every figure of an assignment uses this one sample.
import { getCellKey, type Mark } from '../grades/marks.ts';
import type { StoredCriterion } from '../rubrics/rubric.ts';
import { createRecordMatcher, getUsablePrior } from '../training/training-record.ts';

export interface AgreementSample {
  /** The teacher's blind marks that count, by `getCellKey`. */
  blindMarks: Map<string, number>;
  /** One essay for each distinct text: the one that the teacher marked first. */
  distinctIds: number[];
  /** The cell keys, marked or not, whose prediction may rest on a prior that learned from the same text. */
  learnedCellKeys: Set<string>;
  /** The numbers of essays with an excluded mark, by cause. */
  excludedCounts: { duplicate: number; learned: number; revised: number; unrecorded: number };
}

/**
 * `essayIds` are the current versions, and `marks` the teacher's. `textKeys` is by version id. A scan has none.
 * `answerTexts` has the answer, by `getCellKey`, for the criteria of a worksheet's questions. `knownIds` are the
 * versions that are too close to an earlier draft.
 */
export function selectAgreementSample(
  criteria: StoredCriterion[],
  essayIds: number[],
  marks: Map<string, Mark>,
  textKeys: Map<number, string>,
  answerTexts = new Map<string, string>(),
  knownIds = new Set<number>(),
): AgreementSample {
  const getFirstMarkId = (id: number): number =>
    Math.min(
      Number.MAX_SAFE_INTEGER,
      ...criteria.flatMap((criterion) => marks.get(getCellKey(id, criterion.id))?.id ?? []),
    );
  const firstMarkIds = new Map(essayIds.map((id) => [id, getFirstMarkId(id)]));
  const idsByText = Map.groupBy(
    essayIds.toSorted((a, b) => firstMarkIds.get(a)! - firstMarkIds.get(b)!),
    (id) => textKeys.get(id) ?? id,
  );
  const distinctIds = new Set([...idsByText.values()].map(([id]) => id));
  // A mark on a scan is not given to the scorer.
  const fittedMarks = [...marks.values()].filter(({ versionId }) => textKeys.has(versionId));

  const blindMarks = new Map<string, number>();
  const learnedCellKeys = new Set<string>();
  const excluded = {
    duplicate: new Set<number>(),
    learned: new Set<number>(),
    revised: new Set<number>(),
    unrecorded: new Set<number>(),
  };
  for (const criterion of criteria) {
    const markCount = fittedMarks.filter(({ criterionId }) => criterionId === criterion.id).length;
    const prior = criterion.teacherOnly ? undefined : getUsablePrior(criterion.learned, markCount);
    const isRecorded = createRecordMatcher(prior);
    // A blank answer is scored by rule, so it would flatter the model as a repeated one does.
    const countedAnswers = new Set(['']);
    const getMarkId = (id: number): number => marks.get(getCellKey(id, criterion.id))?.id ?? 0;
    for (const id of essayIds.toSorted((a, b) => getMarkId(a) - getMarkId(b))) {
      const key = getCellKey(id, criterion.id);
      const textKey = textKeys.get(id);
      const isLearned = textKey !== undefined && isRecorded(textKey);
      if (isLearned || knownIds.has(id)) learnedCellKeys.add(key);
      const value = marks.get(key)?.blindValue ?? null;
      if (value === null || marks.get(key)!.isRepeat) continue;
      const answerText = answerTexts.get(key);
      if (answerText !== undefined && countedAnswers.has(answerText)) continue;
      if (answerText !== undefined) countedAnswers.add(answerText);
      if (!distinctIds.has(id)) excluded.duplicate.add(id);
      else if (!learnedCellKeys.has(key)) blindMarks.set(key, value);
      else if (!isLearned) excluded.revised.add(id);
      else excluded[prior?.essays ? 'learned' : 'unrecorded'].add(id);
    }
  }
  return {
    blindMarks,
    distinctIds: essayIds.filter((id) => distinctIds.has(id)),
    learnedCellKeys,
    excludedCounts: {
      duplicate: excluded.duplicate.size,
      learned: excluded.learned.size,
      revised: excluded.revised.size,
      unrecorded: excluded.unrecorded.size,
    },
  };
}
