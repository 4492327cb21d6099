import type { HighlightTuning } from '../../../models/tuning/tune-highlights.ts';
import type { ScoreSettings, ScoreTuning } from '../../../models/tuning/tune-scores.ts';
import { getSourceText, type Assignment } from '../../domain/assignments/assignment.ts';
import { WHOLE_TEXT } from '../../domain/assignments/questions.ts';
import { collectMeasures } from '../../domain/checks/criterion-checks.ts';
import { addCheckSignals } from '../../domain/checks/signals.ts';
import { getModelCriteria } from '../../domain/rubrics/scale.ts';
import { toCriterionTask } from '../../domain/scoring/scoring-inputs.ts';
import {
  combineRaterMarks,
  getTargetId,
  splitExamples,
  type ExampleSelection,
  type MarkedExample,
  type TrainingExample,
} from '../../domain/training/examples.ts';
import { applyTrainedModel, computeRubricKey, HIGHLIGHTS_KEY } from '../../domain/training/trained-model.ts';
import { getUsablePrior } from '../../domain/training/training-record.ts';
import { UserError } from '../../errors.ts';
import { loadAssignment } from '../../store/assignments.ts';
import { loadEssayText } from '../../store/essays.ts';
import { loadFindings } from '../../store/findings.ts';
import { loadHighlights } from '../../store/highlights.ts';
import { loadCurrentMarks } from '../../store/marks.ts';
import { loadModelOutputs } from '../../store/model-outputs.ts';
import { loadFeatureBlobs } from '../../store/readings.ts';
import type { Store } from '../../store/store.ts';
import { loadActiveModel, loadTrainingRecord } from '../../store/trained-models.ts';
import { loadCorrectedCandidates, loadTrainingCandidates } from '../../store/training-candidates.ts';
import { removeRevisedDrafts } from '../marking/known-texts.ts';

function loadActiveRecord(store: Store, assignmentId: number, key: string): Set<string> {
  const model = loadActiveModel(store, assignmentId, key);
  return model ? loadTrainingRecord(store, model.id) : new Set();
}

export function loadMarkedExamples(store: Store, selection: ExampleSelection, readerVersion: string): MarkedExample[] {
  const { assignmentIds, raterIds } = selection;
  const target = loadAssignment(store, getTargetId(selection));
  const assignments = [...new Set(assignmentIds)].map((id) => loadAssignment(store, id));
  if (target.rubric.criteria.some(({ question }) => question))
    throw new UserError('A worksheet cannot be trained on. Each question learns from its own marks as you give them.');
  const key = computeRubricKey(target.rubric);
  if (assignments.some(({ rubric }) => computeRubricKey(rubric) !== key))
    throw new UserError('Those assignments no longer share one rubric.');
  if (!target.sample && assignments.some(({ sample }) => sample))
    throw new UserError(
      'The sample’s essays were written by a language model, so a real class cannot learn from them.',
    );

  const candidates = assignments.flatMap((assignment) => {
    const marksByRater = raterIds.map((raterId) => loadCurrentMarks(store, assignment, raterId));
    return loadTrainingCandidates(store, assignment.id, readerVersion)
      .map((essay) => ({ ...essay, assignment, marks: combineRaterMarks(assignment, essay.id, marksByRater) }))
      .filter(({ marks }) => marks.size > 0);
  });
  const modelRecord = loadActiveRecord(store, target.id, key);
  const rubricRecord = getModelCriteria(target.rubric.criteria).flatMap(({ learned }) => learned?.essays ?? []);
  return splitExamples(removeRevisedDrafts(store, candidates), modelRecord.union(new Set(rubricRecord)));
}

export function loadCorrectedExamples(store: Store, targetId: number): TrainingExample[] {
  const candidates = loadCorrectedCandidates(store, loadAssignment(store, targetId).sample);
  return splitExamples(candidates, loadActiveRecord(store, targetId, HIGHLIGHTS_KEY));
}

/**
 * Treats `examples` as one class, with the genre, rubric and current model of `target`. Every example must have been
 * analysed, and checked against that rubric.
 */
export function loadScoreTuning(
  store: Store,
  target: Assignment,
  examples: MarkedExample[],
  readerVersion: string,
  settings: ScoreSettings,
): ScoreTuning {
  const assignments = [...new Set(examples.map(({ assignment }) => assignment))];
  const featureBlobs = new Map(
    assignments
      .flatMap(({ id }) => loadFeatureBlobs(store, id, readerVersion))
      .map(({ id, featureBlob }) => [id, featureBlob]),
  );
  if (examples.some(({ id }) => !featureBlobs.has(id)))
    throw new UserError('Reading was stopped, so training cannot start.');

  const model = loadActiveModel(store, target.id, computeRubricKey(target.rubric));
  const outputs = model
    ? assignments.map((assignment) => loadModelOutputs(store, assignment, model, readerVersion))
    : [];
  const trained = outputs[0] && { ...outputs[0], essays: new Map(outputs.flatMap(({ essays }) => [...essays])) };
  const essayIds = examples.map(({ id }) => id);
  const measureKeys = [...collectMeasures(target.rubric.criteria).keys()];
  const findings = new Map(assignments.flatMap(({ id }) => [...loadFindings(store, id, WHOLE_TEXT, measureKeys)]));
  const essayFindings = essayIds.map((id) => findings.get(id)!);
  return {
    ...settings,
    genre: target.genre,
    prompts: [...new Set(assignments.flatMap(({ prompts }) => prompts))],
    sources: [...new Set(assignments.flatMap(({ sources }) => sources))],
    featureBlobs: essayIds.map((id) => featureBlobs.get(id)!),
    classSize: examples.length,
    essays: examples.map(({ id, assignment, heldOut }) => ({
      text: loadEssayText(store, id).text!,
      source: getSourceText(assignment),
      heldOut,
    })),
    criteria: getModelCriteria(target.rubric.criteria).map((criterion) => {
      const task = toCriterionTask(
        { ...criterion, learned: getUsablePrior(criterion.learned, examples.length) },
        examples.map(({ marks }) => marks.get(criterion.name.toLowerCase())),
      );
      const trainedTask = { ...applyTrainedModel({ ...task, marks: [] }, essayIds, trained), marks: task.marks };
      return addCheckSignals(trainedTask, criterion, essayFindings);
    }),
  };
}

export function loadHighlightTuningEssays(store: Store, examples: TrainingExample[]): HighlightTuning['essays'] {
  return examples.map(({ id, heldOut }) => ({
    text: loadEssayText(store, id).text!,
    spans: loadHighlights(store, id).spans!,
    heldOut,
  }));
}
