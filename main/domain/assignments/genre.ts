import type { Genre } from '../../../models/scorer/genre.ts';

/** `knownGenre` is the teacher's choice or the rubric's own. A rubric from a file has none, so the sources decide. */
export function resolveGenre(knownGenre: Genre | undefined, sources: string[]): Genre {
  return knownGenre ?? (sources.some((source) => source.trim()) ? 'source-based' : 'argumentative');
}
