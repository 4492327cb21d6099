import type { Command } from 'commander';
import { evaluateHighlightTuning } from '../evaluation/evaluate-highlight-tuning.ts';
import { evaluateScoreTuning } from '../evaluation/evaluate-score-tuning.ts';
import { averageMetrics, createTrials, type Metrics, type Part } from '../evaluation/evaluate-scorer.ts';
import type { Directories } from '../evaluation/scored-prompts.ts';
import { SHIPPED_WEIGHTS } from '../../reader/manifest.ts';
import { startDevice } from '../../runtime/devices.ts';
import { readPersuadeSplit } from '../training/corpora.ts';
import { openCachedEncoder } from '../training/encoding-cache.ts';
import { addCommand, printMetrics } from './command.ts';
import { partOption } from './scorer.ts';

export function addTuningCommands(program: Command): void {
  addCommand(program, 'tune-scores', "measure the training panel on a class's worth of each ASAP prompt")
    .addOption(partOption)
    .action(async (options: Directories & { part: Part }) => {
      const [device, encode] = [await startDevice(), await openCachedEncoder(SHIPPED_WEIGHTS, options.cache)];
      const results: Metrics[] = [];
      for (const trial of await createTrials(options, 'asap')) {
        results.push(await evaluateScoreTuning(trial, options.part, 'reader', device, encode));
        printMetrics(trial.prompt.id, results.at(-1)!);
      }
      printMetrics('mean', averageMetrics(results));
    });

  addCommand(program, 'tune-highlights', "measure it on simulated teachers' highlights of the unseen prompts").action(
    async ({ corpora, cache }: Directories) => {
      const [device, encode] = [await startDevice(), await openCachedEncoder(SHIPPED_WEIGHTS, cache)];
      printMetrics('F1', await evaluateHighlightTuning(readPersuadeSplit(corpora, 'unseen'), device, encode));
    },
  );
}
