import type { Device, DeviceKind } from '../../../models/runtime/device.ts';
import type { TunedModel } from '../../../models/tuning/tuned-model.ts';
import type { CurvePoint, TuningProgress } from '../../../models/tuning/outcome.ts';
import { getLearnedEnd } from '../../domain/rubrics/direction.ts';
import { getBounds, getModelCriteria } from '../../domain/rubrics/scale.ts';
import type { SelectedDevice } from '../../domain/training/device-trial.ts';
import { getTargetId, type ExampleSelection, type TrainingExample } from '../../domain/training/examples.ts';
import {
  computeHighlightsForecast,
  computeScoresForecast,
  formatDuration,
  type Forecast,
  type TrainingSettings,
} from '../../domain/training/forecast.ts';
import { describeTrainingResult, type TrainingResult } from '../../domain/training/result.ts';
import { computeRubricKey, HIGHLIGHTS_KEY, type NewTrainedModel } from '../../domain/training/trained-model.ts';
import { describeError, isAbortError, UserError } from '../../errors.ts';
import { loadAssignment } from '../../store/assignments.ts';
import type { Store } from '../../store/store.ts';
import {
  insertTrainedModel,
  loadActiveModel,
  loadModelWeights,
  updateActiveModel,
} from '../../store/trained-models.ts';
import { hasVersion } from '../../store/versions.ts';
import type { TaskInput, TaskOutput } from '../../workers/tasks.ts';
import type { Workers } from '../../workers/workers.ts';
import { updateFindings } from '../scoring/findings.ts';
import type { ScoringScheduler } from '../scoring/scheduler.ts';
import { computeBaselineOutputs } from './baseline-outputs.ts';
import { loadCorrectedExamples, loadHighlightTuningEssays, loadMarkedExamples, loadScoreTuning } from './examples.ts';
import { findDevice } from './find-device.ts';

export interface TrainingRun {
  kind: TunedModel['kind'];
  /** The assignment that the model is for. */
  assignmentId: number;
  device?: string;
  fractionDone: number;
  /** The result of `formatDuration`. */
  timeLeft?: string;
  epochs: number;
  curve: CurvePoint[];
  /** A finished run with neither `result` nor `errorMessage` was cancelled. */
  result?: TrainingResult;
  errorMessage?: string;
  isRunning: boolean;
}

/** Runs one training at a time, in a process of its own. Nothing is stored until it has succeeded. */
export class Trainer {
  readonly #store: Store;
  readonly #workers: Workers;
  readonly #scheduler: ScoringScheduler;
  readonly #devices = new Map<DeviceKind | undefined, Promise<SelectedDevice>>();
  #controller = new AbortController();
  /** The running or most recent run. */
  currentRun: TrainingRun | null = null;

  constructor(store: Store, workers: Workers, scheduler: ScoringScheduler) {
    this.#store = store;
    this.#workers = workers;
    this.#scheduler = scheduler;
  }

  /** The device that training would use. */
  getDevice(requestedKind?: DeviceKind): Promise<SelectedDevice> {
    if (!this.#devices.has(requestedKind)) {
      const devicePromise = findDevice(this.#workers, requestedKind);
      this.#devices.set(requestedKind, devicePromise);
      devicePromise.catch(() => this.#devices.delete(requestedKind));
    }
    return this.#devices.get(requestedKind)!;
  }

  cancel(): void {
    this.#controller.abort();
  }

  trainScores(selection: ExampleSelection, settings: TrainingSettings): Promise<TrainingResult> {
    const [store, scheduler] = [this.#store, this.#scheduler];
    return this.#trackRun('scores', getTargetId(selection), async (signal) => {
      const target = loadAssignment(store, getTargetId(selection));
      const examples = loadMarkedExamples(store, selection, scheduler.readerVersion);
      const device = await this.getDevice(settings.device);
      const forecast = this.#acceptForecast(computeScoresForecast(examples, device, settings), device);
      for (const id of selection.assignmentIds) {
        signal.throwIfAborted();
        const cancelAnalysis = (): void => scheduler.cancelJob(id);
        signal.addEventListener('abort', cancelAnalysis);
        await scheduler.analyseEssays(id).finally(() => signal.removeEventListener('abort', cancelAnalysis));
        // The examples are scored with the target's checks, which their own rubric may word differently.
        const assignment = { ...loadAssignment(store, id), rubric: target.rubric };
        await updateFindings({ store, workers: this.#workers }, assignment, scheduler.readerVersion, { signal });
      }
      await computeBaselineOutputs({ store, scheduler, workers: this.#workers }, target, examples, signal);
      signal.throwIfAborted();
      const { network } = forecast;
      const task = loadScoreTuning(store, target, examples, scheduler.readerVersion, { ...settings, network });
      const {
        outcome,
        learned,
        weights = null,
      } = await this.#runTask('tuneScores', { ...task, device: device.kind }, forecast);
      const criteria = getModelCriteria(target.rubric.criteria).map((criterion, index) => ({
        name: criterion.name,
        ...getBounds(criterion),
        best: getLearnedEnd(criterion),
        learned: learned[index],
      }));
      return this.#saveIfBetter(computeRubricKey(target.rubric), examples, {
        network: weights && network,
        outcome,
        criteria,
        weights,
      });
    });
  }

  trainHighlights(assignmentId: number, requestedKind?: DeviceKind): Promise<TrainingResult> {
    const store = this.#store;
    return this.#trackRun('highlights', assignmentId, async () => {
      const examples = loadCorrectedExamples(store, assignmentId);
      const device = await this.getDevice(requestedKind);
      const forecast = this.#acceptForecast(computeHighlightsForecast(examples), device);
      const model = loadActiveModel(store, assignmentId, HIGHLIGHTS_KEY);
      const task = {
        essays: loadHighlightTuningEssays(store, examples),
        current: model && loadModelWeights(store, model.id)!,
        device: device.kind,
      };
      const { outcome, weights } = await this.#runTask('tuneHighlights', task, forecast);
      return this.#saveIfBetter(HIGHLIGHTS_KEY, examples, { network: null, outcome, criteria: [], weights });
    });
  }

  async #trackRun(
    kind: TrainingRun['kind'],
    assignmentId: number,
    train: (signal: AbortSignal) => Promise<TrainingResult>,
  ): Promise<TrainingResult> {
    if (this.currentRun?.isRunning) throw new UserError('A model is being trained already.');
    const run: TrainingRun = (this.currentRun = {
      kind,
      assignmentId,
      fractionDone: 0,
      epochs: 0,
      curve: [],
      isRunning: true,
    });
    this.#controller = new AbortController();
    try {
      return (run.result = await train(this.#controller.signal));
    } catch (error) {
      if (!isAbortError(error)) run.errorMessage = describeError(error);
      throw error;
    } finally {
      run.isRunning = false;
    }
  }

  #acceptForecast<Result extends Forecast>(forecast: Result, { name }: Device): Result {
    if (!forecast.isReady) throw new UserError(forecast.message);
    Object.assign(this.currentRun!, { device: name, timeLeft: forecast.durationText });
    return forecast;
  }

  #runTask<Name extends 'tuneScores' | 'tuneHighlights'>(
    name: Name,
    task: TaskInput<Name>,
    { seconds }: Forecast,
  ): Promise<TaskOutput<Name>> {
    const [run, startedAt] = [this.currentRun!, Date.now()];
    const onProgress = (_done: number, _total: number, detail?: unknown): void => {
      const { done: fractionDone, epochs, point } = detail as TuningProgress;
      const elapsedSeconds = (Date.now() - startedAt) / 1000;
      // Interpolates from the forecast to the measured rate as the run progresses.
      const totalSeconds = (1 - fractionDone) * Math.max(seconds, elapsedSeconds) + elapsedSeconds;
      Object.assign(run, { fractionDone, epochs, timeLeft: formatDuration(totalSeconds * (1 - fractionDone)) });
      if (point) run.curve = [...run.curve.filter(({ epoch }) => epoch < point.epoch), point];
    };
    return this.#workers.runInNewProcess(name, task, {
      signal: this.#controller.signal,
      onProgress,
      useWebGpu: task.device === 'webgpu',
    });
  }

  #saveIfBetter(key: string, examples: TrainingExample[], model: Omit<NewTrainedModel, 'essays'>): TrainingResult {
    const store = this.#store;
    if (examples.some(({ id }) => !hasVersion(store, id)))
      throw new UserError('An essay was erased during training, so the new model was not kept. Please train again.');
    const result = describeTrainingResult(model.outcome, model.network !== null);
    if (!result.replaced) return result;
    const essays = examples.filter(({ heldOut }) => !heldOut).map(({ textKey }) => textKey);
    store.transaction(() => {
      const modelId = insertTrainedModel(store, key, { ...model, essays });
      updateActiveModel(store, this.currentRun!.assignmentId, key, modelId);
    });
    return result;
  }
}
