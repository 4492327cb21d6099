import { INPUTS, type Prior } from './priors.ts';

/** A prior as it is stored and shared. Its inputs go by name, so that it still opens when a release adds or drops one. */
export interface LearnedPrior {
  /** How many marks it was distilled from. */
  marks: number;
  level: number;
  /** Weight, slope and centre. */
  inputs: Record<string, [number, number, number]>;
  /**
   * Present if the marks followed the criterion's checks. A first estimate is then the prior's plus `slope` times the
   * checks' score minus `centre`, all as fractions of the scale.
   */
  checks?: { slope: number; centre: number };
}

export function toLearnedPrior(
  { weights, slopes, centre, level }: Omit<Prior, 'treeShare'>,
  marks: number,
): LearnedPrior {
  return {
    marks,
    level,
    inputs: Object.fromEntries(INPUTS.map((input, index) => [input, [weights[index], slopes[index], centre[index]]])),
  };
}

export function fromLearnedPrior({ level, inputs }: LearnedPrior): Prior {
  const getColumn = (index: number): number[] => INPUTS.map((input) => inputs[input]?.[index] ?? 0);
  // Its weights already hold the straight part of what the trees said.
  return { weights: getColumn(0), slopes: getColumn(1), centre: getColumn(2), level, treeShare: 0.5 };
}
