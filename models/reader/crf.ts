// A linear-chain conditional random field over clauses (Lafferty, McCallum and Pereira 2001).
import { SPAN_TYPES } from './reading.ts';

/** Tag 0 is outside any span; each kind of span has a tag for its first clause and one for the rest. */
export const TAG_COUNT = 1 + 2 * SPAN_TYPES.length;
export const getBeginTag = (type: number): number => 1 + 2 * type;
export const getInsideTag = (type: number): number => 2 + 2 * type;

/** The name of the transition scores, [TAG_COUNT + 1, TAG_COUNT]. The last row is from the essay's start. */
export const TRANSITIONS = 'transitions';

function isTransitionAllowed(from: number, to: number): boolean {
  const continues = to > 0 && to % 2 === 0;
  return !continues || from === to || from === to - 1;
}

/** The results of the forward and backward passes, rescaled at each clause so that nothing underflows. */
export interface Lattice {
  length: number;
  logPartition: number;
  /** [length, TAG_COUNT] each; their product is a tag's marginal. */
  forward: Float64Array;
  backward: Float64Array;
  /** The factor on the forward mass from tag `from` at `clause - 1` to tag `to` at `clause`. */
  step(clause: number, from: number, to: number): number;
}

export function runForwardBackward(scores: ArrayLike<number>, transitions: ArrayLike<number>): Lattice {
  const length = scores.length / TAG_COUNT;
  const transitionFactors = Float64Array.from(transitions, (value, index) =>
    isTransitionAllowed(Math.floor(index / TAG_COUNT), index % TAG_COUNT) ? Math.exp(value) : 0,
  );
  const emissionFactors = Float64Array.from(scores, Math.exp);
  const forward = new Float64Array(length * TAG_COUNT);
  let logPartition = 0;
  for (let row = 0; row < forward.length; row += TAG_COUNT) {
    let total = 0;
    for (let to = 0; to < TAG_COUNT; to++) {
      let incomingMass = row === 0 ? transitionFactors[TAG_COUNT * TAG_COUNT + to] : 0;
      for (let from = 0; row > 0 && from < TAG_COUNT; from++)
        incomingMass += forward[row - TAG_COUNT + from] * transitionFactors[from * TAG_COUNT + to];
      total += forward[row + to] = incomingMass * emissionFactors[row + to];
    }
    for (let to = 0; to < TAG_COUNT; to++) {
      forward[row + to] /= total;
      emissionFactors[row + to] /= total;
    }
    logPartition += Math.log(total);
  }
  const step = (clause: number, from: number, to: number): number =>
    transitionFactors[from * TAG_COUNT + to] * emissionFactors[clause * TAG_COUNT + to];
  const backward = new Float64Array(length * TAG_COUNT).fill(1, (length - 1) * TAG_COUNT);
  for (let clause = length - 1; clause > 0; clause--) {
    for (let from = 0; from < TAG_COUNT; from++) {
      for (let to = 0; to < TAG_COUNT; to++) {
        backward[(clause - 1) * TAG_COUNT + from] += step(clause, from, to) * backward[clause * TAG_COUNT + to];
      }
    }
  }
  return { length, logPartition, forward, backward, step };
}

/** The negative log likelihood of the true tags, and its gradients. */
export function computeCrfLoss(
  scores: ArrayLike<number>,
  transitions: ArrayLike<number>,
  tags: number[],
): { loss: number; scoreGradients: Float64Array; transitionGradients: Float64Array } {
  const lattice = runForwardBackward(scores, transitions);
  const { forward, backward } = lattice;
  const scoreGradients = forward.map((value, index) => value * backward[index]);
  const transitionGradients = new Float64Array(transitions.length);
  transitionGradients.set(scoreGradients.subarray(0, TAG_COUNT), TAG_COUNT * TAG_COUNT);
  let loss = lattice.logPartition;
  tags.forEach((tag, clause) => {
    for (let from = 0; clause > 0 && from < TAG_COUNT; from++) {
      for (let to = 0; to < TAG_COUNT; to++) {
        transitionGradients[from * TAG_COUNT + to] +=
          forward[(clause - 1) * TAG_COUNT + from] * lattice.step(clause, from, to) * backward[clause * TAG_COUNT + to];
      }
    }
    const transitionIndex = (clause === 0 ? TAG_COUNT : tags[clause - 1]) * TAG_COUNT + tag;
    loss -= scores[clause * TAG_COUNT + tag] + transitions[transitionIndex];
    scoreGradients[clause * TAG_COUNT + tag] -= 1;
    transitionGradients[transitionIndex] -= 1;
  });
  return { loss, scoreGradients, transitionGradients };
}
