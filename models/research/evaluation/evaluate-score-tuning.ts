import type { NetworkName } from '../../networks/names.ts';
import { createRandom, shuffle } from '../../math/random.ts';
import type { Encode } from '../../reader/encode.ts';
import type { Device } from '../../runtime/device.ts';
import { tuneScores } from '../../tuning/tune-scores.ts';
import { selectPart, buildTask, type Metrics, type Part, type Trial } from './evaluate-scorer.ts';

/** The training panel's training size for 150 marked essays. HELD_OUT_COUNT exceeds the panel's, to reduce variance. */
const TRAINING_COUNT = 112;
const HELD_OUT_COUNT = 150;

/** The training panel's own figures on one prompt, with every trait as a criterion. */
export async function evaluateScoreTuning(
  trial: Trial,
  part: Part,
  network: NetworkName,
  device: Device,
  encode: Encode,
): Promise<Metrics> {
  const { scales, sources } = trial.prompt;
  const essays = shuffle(selectPart(trial.prompt, part), createRandom(1)).slice(0, TRAINING_COUNT + HELD_OUT_COUNT);
  const traits = Object.keys(scales).filter((name) => name !== 'overall');
  const task = {
    ...buildTask(trial, essays, traits, new Set(essays.keys())),
    network,
    essays: essays.map(({ text }, index) => ({ text, source: sources[0], heldOut: index >= TRAINING_COUNT })),
  };
  const { outcome, weights } = await tuneScores(task, device, () => undefined, encode);
  return {
    'new class, before': outcome.before,
    'new class, after': outcome.after,
    'marked class, without the network': outcome.besideMarks!.before,
    'marked class, with it': outcome.besideMarks!.after,
    'network kept': Number(weights !== undefined),
  };
}
