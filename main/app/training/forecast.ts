import type { NetworkName } from '../../../models/networks/names.ts';
import type { ExampleSelection } from '../../domain/training/examples.ts';
import {
  computeHighlightsForecast,
  computeScoresForecast,
  type Forecast,
  type TrainingSettings,
} from '../../domain/training/forecast.ts';
import type { ScoringServices } from '../scoring/scheduler.ts';
import type { StoreService } from '../services.ts';
import { loadCorrectedExamples, loadMarkedExamples } from './examples.ts';
import type { Trainer } from './trainer.ts';

export interface TrainingServices extends ScoringServices {
  trainer: Trainer;
}

export async function forecastScores(
  { store, scheduler, trainer }: TrainingServices,
  selection: ExampleSelection,
  settings: TrainingSettings,
): Promise<Forecast & { network: NetworkName; device: string; trialSummary?: string }> {
  const device = await trainer.getDevice(settings.device);
  const examples = loadMarkedExamples(store, selection, scheduler.readerVersion);
  return {
    ...computeScoresForecast(examples, device, settings),
    device: device.name,
    trialSummary: device.trialSummary,
  };
}

export function forecastHighlights({ store }: StoreService, assignmentId: number): Forecast {
  return computeHighlightsForecast(loadCorrectedExamples(store, assignmentId));
}
