import { Option, type Command } from 'commander';
import { evaluateAccomplices } from '../evaluation/evaluate-accomplices.ts';
import {
  averageByKind,
  averageFlagRates,
  evaluateHonestFlags,
  evaluateProbes,
  readProbeSets,
  splitClasses,
} from '../evaluation/evaluate-flags.ts';
import type { Part } from '../evaluation/evaluate-scorer.ts';
import { FLAG_COLLECTIONS, loadFlagTrials } from '../evaluation/flag-trials.ts';
import { openCachedAnalyser, type Directories } from '../evaluation/scored-prompts.ts';
import { addCommand, printMetrics } from './command.ts';
import { partOption } from './scorer.ts';

type Options = Directories & { part: Part };

const HONEST_CLASS_SIZE = 30;
const PROBE_CLASS_SIZES = [30, 40];
const PROBE_CLASS_COUNT = 3;

async function printHonestFlags(options: Options): Promise<void> {
  for (const collection of FLAG_COLLECTIONS) {
    const rates = (await loadFlagTrials(options, collection, options.part)).map((trial) =>
      evaluateHonestFlags(trial, splitClasses(trial.prompt.essays, HONEST_CLASS_SIZE, Infinity)),
    );
    const byPrompt = rates.map((promptRates) => promptRates.get('any')!.toFixed(3)).join(' ');
    printMetrics(`${collection}, real answers flagged`, averageFlagRates(rates), ` (${byPrompt})`);
  }
}

async function printProbes(options: Options, probeDirectory: string): Promise<void> {
  const analyse = await openCachedAnalyser(options.cache);
  const trials = [];
  for (const collection of FLAG_COLLECTIONS) trials.push(...(await loadFlagTrials(options, collection, options.part)));
  for (const classSize of PROBE_CLASS_SIZES) {
    const results = [];
    for (const probeSet of readProbeSets(probeDirectory)) {
      const trial = trials.find(({ prompt }) => prompt.id === probeSet.prompt);
      if (!trial) throw new Error(`The ${options.part} part has no essays on the prompt "${probeSet.prompt}".`);
      const classes = splitClasses(trial.prompt.essays, classSize, PROBE_CLASS_COUNT);
      results.push(...(await evaluateProbes(trial, probeSet, classes, analyse)));
    }
    for (const [kind, metrics] of averageByKind(results)) printMetrics(`classes of ${classSize}, ${kind}`, metrics);
  }
}

export function addFlagCommands(program: Command): void {
  addCommand(program, 'flags', 'measure how many real answers are flagged in classes of 30, and which probes are')
    .addOption(partOption)
    .option('--probes <directory>', 'JSON files of written answers, each with its prompt, task and probes')
    .action(async (options: Options & { probes?: string }) => {
      await printHonestFlags(options);
      if (options.probes) await printProbes(options, options.probes);
    });

  addCommand(program, 'accomplices', 'measure what tricks gain in classes of 30 where five students play the same one')
    .addOption(partOption)
    .addOption(new Option('--collection <name>').choices(['persuade', 'asap']).default('persuade'))
    .option('--classes <count>', 'for each prompt', '4')
    .action(async (options: Options & { collection: 'persuade' | 'asap'; classes: string }) => {
      const trials = await loadFlagTrials(options, options.collection, options.part);
      const analyse = await openCachedAnalyser(options.cache);
      printMetrics('flagged or no gain', await evaluateAccomplices(trials, Number(options.classes), analyse));
    });
}
