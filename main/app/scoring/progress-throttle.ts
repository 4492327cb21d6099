import type { ScoringEvent } from './scheduler.ts';

const PROGRESS_INTERVAL_MS = 250;

/**
 * Limits the rate of progress events, because each redraw takes CPU time from the analysis. The first and last event of
 * a stage are always emitted.
 */
export function throttleProgress(onEvent: (event: ScoringEvent) => void): (event: ScoringEvent) => void {
  const lastEmittedAt = new Map<number, number>();
  return (event) => {
    const progress = event.type === 'progress' ? event.progress : null;
    if (progress && progress.done > 0 && progress.done < progress.total) {
      if (performance.now() - (lastEmittedAt.get(event.assignmentId) ?? -Infinity) < PROGRESS_INTERVAL_MS) return;
      lastEmittedAt.set(event.assignmentId, performance.now());
    }
    onEvent(event);
  };
}
