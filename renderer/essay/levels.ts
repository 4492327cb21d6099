import type { Level } from '../../main/domain/rubrics/rubric.ts';

export function containsScore({ points, minPoints = points }: Level, score?: number | null): boolean {
  return score != null && score >= minPoints && score <= points;
}

export function formatLevelPoints({ points, minPoints = points }: Level): string {
  return minPoints < points ? `${minPoints}–${points}` : `${points}`;
}
