// Keeps the cache of findings current.
import { getKeyPointVersion } from '../../../models/checks/key-point-version.ts';
import { FINDINGS_VERSION } from '../../../models/checks/version.ts';
import type { CheckedResponse, Measure } from '../../../models/scorer/measure.ts';
import type { Assignment } from '../../domain/assignments/assignment.ts';
import {
  getResponseText,
  shiftPassage,
  WHOLE_TEXT,
  type Question,
  type ResponseRange,
} from '../../domain/assignments/questions.ts';
import { collectMeasures } from '../../domain/checks/criterion-checks.ts';
import { computeFindingKey } from '../../domain/scoring/cache-keys.ts';
import { LAYOUT_VERSION } from '../../domain/submissions/build-layout.ts';
import { excludeHeadings } from '../../domain/submissions/headings.ts';
import { HIGHLIGHTS_KEY } from '../../domain/training/trained-model.ts';
import { createTextLoader, loadQuestions } from '../../store/answers.ts';
import { loadEssayText } from '../../store/essays.ts';
import { loadFindingHashes, saveFinding } from '../../store/findings.ts';
import { loadModelHighlights } from '../../store/highlights.ts';
import { loadHeadings } from '../../store/layouts.ts';
import { loadAnalysis } from '../../store/readings.ts';
import type { Store } from '../../store/store.ts';
import { loadActiveModel } from '../../store/trained-models.ts';
import { mapConcurrently } from '../../system/concurrency.ts';
import type { StoreService, WorkersService } from '../services.ts';
import { updateLayouts } from './layouts.ts';
import { listMissingReadings } from './readings.ts';

/** Responses per worker task. One commit stores them all. */
const BATCH_SIZES = { essays: 10, shortAnswers: 50 };

export interface CheckingListener {
  signal?: AbortSignal;
  onProgress?: (doneCount: number, total: number) => void;
}

interface PendingMeasure {
  key: string;
  measure: Measure;
  inputHash: string;
}

/** The answers of a worksheet's question that have one text and lack the same findings, or one whole text. */
interface PendingCheck {
  text: string;
  responses: ResponseRange[];
  measures: PendingMeasure[];
}

function loadResponse(
  store: Store,
  { sources }: Assignment,
  { title, prompts }: Question,
  { text, responses: [{ id }] }: PendingCheck,
  hasTunedSpans: boolean,
): CheckedResponse {
  const response = { text, referenceList: '', spans: [], featureBlob: new Uint8Array(), prompts, sources };
  if (title !== WHOLE_TEXT) return response;
  const analysis = loadAnalysis(store, id, title);
  const referenceParts = loadEssayText(store, id).excludedParts.filter(({ kind }) => kind === 'references');
  return {
    ...response,
    ...analysis,
    referenceList: referenceParts.map((part) => part.text).join('\n\n'),
    spans: loadModelHighlights(store, id) ?? [],
    presence: hasTunedSpans ? undefined : analysis?.presence,
  };
}

/** Runs the checks of `assignment` on each analysed response that has no current finding for them. */
export async function updateFindings(
  { store, workers }: StoreService & WorkersService,
  assignment: Assignment,
  readerVersion: string,
  { signal, onProgress }: CheckingListener = {},
): Promise<void> {
  await updateLayouts({ store, workers }, assignment.id, { signal });
  const questions = loadQuestions(store, assignment);
  const unanalysed = listMissingReadings(store, assignment, readerVersion, questions);
  const highlighterHash = loadActiveModel(store, assignment.id, HIGHLIGHTS_KEY)?.hash;
  const loadText = createTextLoader(store);

  function listPendingChecks(question: Question): PendingCheck[] {
    const measures = [...collectMeasures(question.criteria)].map(([key, measure]): PendingMeasure => {
      const versions =
        measure.kind === 'key-point' ? [getKeyPointVersion()] : [FINDINGS_VERSION, readerVersion, highlighterHash];
      return {
        key,
        measure,
        inputHash: computeFindingKey({ ...assignment, prompts: question.prompts }, [...versions, LAYOUT_VERSION]),
      };
    });
    if (measures.length === 0) return [];
    const storedHashes = loadFindingHashes(store, assignment.id, question.title);
    const checks = new Map<unknown, PendingCheck>();
    for (const response of question.responses) {
      const { id, answer, isBlank } = response;
      const missing = measures.filter(({ key, inputHash }) => storedHashes.get(id)?.get(key) !== inputHash);
      if (missing.length === 0 || isBlank || unanalysed.has(id)) continue;
      const text = getResponseText(loadText(id), response);
      const checkKey = answer ? JSON.stringify([text, missing.map(({ key }) => key)]) : id;
      if (!checks.has(checkKey)) checks.set(checkKey, { text, responses: [], measures: missing });
      checks.get(checkKey)!.responses.push(response);
    }
    return [...checks.values()];
  }

  const batches = questions.flatMap((question) => {
    const size = question.hasOneLineAnswers ? BATCH_SIZES.shortAnswers : BATCH_SIZES.essays;
    const groups = Map.groupBy(listPendingChecks(question), (_, index) => Math.floor(index / size));
    return [...groups.values()].map((checks) => ({ question, checks }));
  });
  const total = batches.reduce((count, { checks }) => count + checks.length, 0);

  let doneCount = 0;
  onProgress?.(doneCount, total);
  await mapConcurrently(workers, batches, async ({ question, checks }) => {
    signal?.throwIfAborted();
    const findings = await workers.run(
      'checkEssays',
      checks.map((check) => ({
        response: loadResponse(store, assignment, question, check, highlighterHash !== undefined),
        measures: check.measures.map(({ measure }) => measure),
      })),
    );
    store.transaction(() => {
      for (const [checkIndex, { responses, measures }] of checks.entries())
        for (const response of responses) {
          const headings = response.answer ? [] : loadHeadings(store, response.id);
          measures.forEach(({ key, inputHash }, measureIndex) => {
            const finding = findings[checkIndex][measureIndex];
            const passages = finding.passages.map((passage) => shiftPassage(passage, response));
            saveFinding(store, { versionId: response.id, question: question.title, key }, inputHash, {
              ...finding,
              passages: excludeHeadings(passages, headings),
            });
          });
        }
    });
    onProgress?.((doneCount += checks.length), total);
  });
}
