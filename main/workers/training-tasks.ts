// The tasks that run in the training process.
import { constants, getPriority, setPriority } from 'node:os';
import { startDevice, type Device, type DeviceKind } from '../../models/runtime/devices.ts';
import type { OnTuningProgress } from '../../models/tuning/outcome.ts';
import type { HighlightTuning, TunedHighlights } from '../../models/tuning/tune-highlights.ts';
import type { ScoreTuning, TunedScores } from '../../models/tuning/tune-scores.ts';
import type { OnProgress } from '../system/task-protocol.ts';

export type OnDevice<Task> = Task & { device: DeviceKind };

/**
 * Lowers the process priority, so that training yields to the teacher's other work. As during device selection, the
 * device must start before ONNX Runtime is imported: that import loads the system's C++ library, which may be too old
 * for native TensorFlow.
 */
function startTrainingDevice(kind: DeviceKind): Promise<Device> {
  const { PRIORITY_BELOW_NORMAL } = constants.priority;
  if (getPriority() < PRIORITY_BELOW_NORMAL) setPriority(PRIORITY_BELOW_NORMAL);
  return startDevice(kind);
}

const toTuningListener =
  (onProgress: OnProgress): OnTuningProgress =>
  (progress) =>
    onProgress(progress.done, 1, progress);

export async function runScoreTuning(task: OnDevice<ScoreTuning>, onProgress: OnProgress): Promise<TunedScores> {
  const device = await startTrainingDevice(task.device);
  return (await import('../../models/tuning/tune-scores.ts')).tuneScores(task, device, toTuningListener(onProgress));
}

export async function runHighlightTuning(
  task: OnDevice<HighlightTuning>,
  onProgress: OnProgress,
): Promise<TunedHighlights> {
  const device = await startTrainingDevice(task.device);
  return (await import('../../models/tuning/tune-highlights.ts')).tuneHighlights(
    task,
    device,
    toTuningListener(onProgress),
  );
}
