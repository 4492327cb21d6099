// Relaxes proposed requirements until every response is consistent with some level.
import type { Requirement, RubricCheck } from '../check.ts';
import type { Row } from './row.ts';

/** Beyond this many combinations of values, the worst level loses its requirements instead of a search. */
const MAX_COMBINATION_COUNT = 1024;

const isViolated = ({ min = 0, max = Infinity }: Requirement, value: number): boolean => value < min || value > max;

/** One value from each interval on which the check's requirements are constant. */
function listBoundaryValues({ requirements = [] }: RubricCheck): number[] {
  return [...new Set([0, ...requirements.flatMap(({ min = 0, max = -1 }) => [min, max + 1])])];
}

function removeRequirements(check: RubricCheck, shouldRemove: (requirement: Requirement) => boolean): RubricCheck {
  const { requirements = [], ...measure } = check;
  const kept = requirements.filter((requirement) => !shouldRemove(requirement));
  return kept.length > 0 ? { ...measure, requirements: kept } : measure;
}

/** Whether `values`, which is parallel to `checks`, has a rebuttal without the counterclaim that it answers. */
function isImpossible(checks: RubricCheck[], values: number[]): boolean {
  const getValue = (element: string): number | undefined =>
    values[checks.findIndex((check) => check.kind === 'element' && check.element === element)];
  return getValue('Rebuttal') === 1 && getValue('Counterclaim') === 0;
}

/**
 * Levels such as "hook and thesis" over "no hook or thesis" leave out a response with only one. The lowest level that
 * fails only its minimums then admits it, unless that is the best level; else the worst level does.
 */
export function coverAllResponses(proposed: RubricCheck[], { levels }: Row): RubricCheck[] {
  const points = levels.map(({ original }) => original.points);
  const boundaryValues = proposed.map(listBoundaryValues);
  if (proposed.filter(({ requirements }) => requirements).length <= 1) return proposed;
  if (boundaryValues.reduce((product, { length }) => product * length, 1) > MAX_COMBINATION_COUNT) {
    return proposed.map((check) => removeRequirements(check, (requirement) => requirement.points === points[0]));
  }
  const combinations = boundaryValues.reduce<number[][]>(
    (prefixes, values) => prefixes.flatMap((prefix) => values.map((value) => [...prefix, value])),
    [[]],
  );
  return combinations.reduce((checks, values) => {
    const violations = checks.flatMap(({ requirements = [] }, index) =>
      requirements.filter((requirement) => isViolated(requirement, values[index])),
    );
    const violationsByPoints = Map.groupBy(violations, (requirement) => requirement.points);
    if (violationsByPoints.size < points.length || isImpossible(checks, values)) return checks;
    const failsOnlyMinimums = (each: number): boolean =>
      violationsByPoints.get(each)!.every(({ max }) => max === undefined);
    const relaxed = violationsByPoints.get(points.slice(0, -1).find(failsOnlyMinimums) ?? points[0])!;
    return checks.map((check) => removeRequirements(check, (requirement) => relaxed.includes(requirement)));
  }, proposed);
}
