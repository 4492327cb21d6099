import type { TraitScore, VersionScores } from '../../main/domain/insight/student-page.ts';

export interface TraitRow {
  name: string;
  /** One per version; undefined if that version's rubric lacks the trait. */
  scores: (TraitScore | undefined)[];
}

/** Groups criteria from all rubrics into traits by case-insensitive name. */
export function buildTraitRows(versions: VersionScores[]): TraitRow[] {
  const getTraitKey = ({ name }: TraitScore): string => name.toLowerCase();
  const traitsByKey = Map.groupBy(
    versions.flatMap(({ traits }) => traits),
    getTraitKey,
  );
  return [...traitsByKey].map(([traitKey, [{ name }]]) => ({
    name,
    scores: versions.map(({ traits }) => traits.find((trait) => getTraitKey(trait) === traitKey)),
  }));
}
