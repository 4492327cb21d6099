import type { BatchListener } from '../app/batch/session.ts';
import type { ScoringEvent } from '../app/scoring/scheduler.ts';
import { printResult } from './terminal.ts';

const STAGE_LABELS = { opening: 'Opening files', reading: 'Reading essays', checking: 'Checking essays' };

/** Writes one updating line on a terminal, and one line for each analysis otherwise. */
function printProgress(event: ScoringEvent): void {
  if (event.type !== 'progress') return;
  const { stderr } = process;
  const { progress } = event;
  if (stderr.isTTY)
    stderr.write(`\r\x1b[K${progress ? `${STAGE_LABELS[progress.stage]}: ${progress.done} of ${progress.total}` : ''}`);
  else if (progress?.stage === 'reading' && progress.done === 0)
    console.error(`${STAGE_LABELS.reading}: ${progress.total}`);
}

export const STDERR_LISTENER: BatchListener = {
  onEvent: printProgress,
  onLockWait: () => console.error('Waiting for another command to finish with this workspace.'),
  onWarning: (message) => console.error(message),
  printResult,
};
