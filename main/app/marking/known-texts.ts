// Which essays repeat an earlier text of their author's too closely for a mark on them to test the model.
import type { Assignment } from '../../domain/assignments/assignment.ts';
import { pairEssays, type PairableEssay } from '../../domain/finals/finals.ts';
import { MIN_LEARNED_SIMILARITY, MIN_UNCHANGED_SIMILARITY } from '../../domain/finals/similarity.ts';
import { loadQuestions } from '../../store/answers.ts';
import { loadDrafts, loadOriginIds, loadPairableEssays } from '../../store/finals.ts';
import { loadScoreVisibilities } from '../../store/score-visibility.ts';
import { loadSimilarity } from '../../store/similarities.ts';
import type { Store } from '../../store/store.ts';
import { loadTextKeys, loadTextKeysByContent } from '../../store/text-keys.ts';

/** Returns a function from one of `essays` to every version by its author among `sources`. */
function createSourceFinder(
  essays: PairableEssay[],
  sources: PairableEssay[],
): (essay: PairableEssay) => PairableEssay[] {
  const [pairs, sourcesByStudent] = [pairEssays(essays, sources), Map.groupBy(sources, ({ studentId }) => studentId)];
  return ({ id, studentId }) =>
    studentId === null ? [pairs.get(id) ?? []].flat() : (sourcesByStudent.get(studentId) ?? []);
}

/**
 * The ids of the assignment's versions that are close to a text that its model learned from, or equal to a draft whose model
 * scores the teacher has seen. The assignments that taught its rubric count too, so unlinking a draft hides none.
 */
export function findKnownVersionIds(store: Store, assignment: Assignment): Set<number> {
  const { id, rubric } = assignment;
  const draftIds = loadDrafts(store, id).map((draft) => draft.id);
  const origins = rubric.criteria.flatMap(({ learned }) => learned?.from ?? []);
  const sourceIds = new Set([...draftIds, ...loadOriginIds(store, origins)]).difference(new Set([id]));
  const knownIds = new Set<number>();
  // The short-answer scorer takes nothing from another assignment.
  if (sourceIds.size === 0 || loadQuestions(store, assignment).every(({ isScoredAsAnswers }) => isScoredAsAnswers))
    return knownIds;
  const record = new Set(rubric.criteria.flatMap(({ learned }) => learned?.essays ?? []));
  const [essays, textKeys] = [loadPairableEssays(store, id), loadTextKeys(store, id)];

  for (const sourceId of sourceIds) {
    const [isDraft, sources] = [draftIds.includes(sourceId), loadPairableEssays(store, sourceId)];
    const markedKeys = loadTextKeysByContent(
      store,
      sources.flatMap(({ hasMarks, contentHash }) => (hasMarks ? contentHash : [])),
    );
    const learnedKeys = new Set([...markedKeys.values()].filter((key) => isDraft || record.has(key)));
    const visibilities = isDraft ? loadScoreVisibilities(store, sourceId) : undefined;
    const isClose = (essay: PairableEssay, source: PairableEssay): boolean =>
      learnedKeys.has(markedKeys.get(source.id) ?? '')
        ? loadSimilarity(store, essay, source) >= MIN_LEARNED_SIMILARITY
        : visibilities?.get(source.id) === 'shown' && loadSimilarity(store, essay, source) >= MIN_UNCHANGED_SIMILARITY;
    const listSources = createSourceFinder(essays, sources);
    for (const essay of essays)
      if (learnedKeys.has(textKeys.get(essay.id) ?? '') || listSources(essay).some((source) => isClose(essay, source)))
        knownIds.add(essay.id);
  }
  return knownIds;
}

/**
 * `examples` without each draft that is close to its final among them. Otherwise one of the two could be held out while a
 * model learns from the other.
 */
export function removeRevisedDrafts<Example extends { id: number; assignment: Assignment }>(
  store: Store,
  examples: Example[],
): Example[] {
  const exampleIds = new Set(examples.map(({ id }) => id));
  const assignmentIds = new Set(examples.map(({ assignment }) => assignment.id));
  const revisedIds = new Set<number>();
  for (const finalId of assignmentIds)
    for (const { id: draftId } of loadDrafts(store, finalId).filter(({ id }) => assignmentIds.has(id))) {
      const finals = loadPairableEssays(store, finalId).filter(({ id }) => exampleIds.has(id));
      const listDrafts = createSourceFinder(finals, loadPairableEssays(store, draftId));
      for (const final of finals)
        for (const draft of listDrafts(final))
          if (loadSimilarity(store, final, draft) >= MIN_LEARNED_SIMILARITY) revisedIds.add(draft.id);
    }
  return examples.filter(({ id }) => !revisedIds.has(id));
}
