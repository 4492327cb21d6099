import { writeFileSync } from 'node:fs';
import { Option, type Command } from 'commander';
import { evaluateGaming, evaluateSpelling } from '../evaluation/evaluate-gaming.ts';
import { computeGroupDifferences, createLeftOutTrials, compareShownAgreement } from '../evaluation/evaluate-honesty.ts';
import {
  averageMetrics,
  evaluateFewMarks,
  evaluateFiveFolds,
  loadPriorSources,
  createTrials,
  type Metrics,
  type Part,
  type Trial,
} from '../evaluation/evaluate-scorer.ts';
import { openCachedAnalyser, COLLECTIONS, type Collection, type Directories } from '../evaluation/scored-prompts.ts';
import { fitWordFrequencies } from '../../flags/padding.ts';
import { fitWordOrder, WORD_ORDER_FILE } from '../../flags/word-order.ts';
import { PRIOR_GENRES, PRIORS_FILE } from '../../scorer/priors.ts';
import { WORD_FREQUENCIES_FILE } from '../../scorer/word-frequencies.ts';
import { tokenize, type Token } from '../../text/tokens.ts';
import { loadTrainingExamples } from '../training/examples.ts';
import { fitPriors } from '../training/fit-priors.ts';
import { addCommand, printMetrics } from './command.ts';

export const partOption = new Option('--part <part>', 'the essays to tune on, or those to report on')
  .choices(['dev', 'test'])
  .default('dev');

/** The mean over prompts, then each prompt's QWK. */
export function printMean(title: string, byPrompt: Metrics[]): void {
  const qwkList = byPrompt.map(({ qwk }) => qwk?.toFixed(3)).join(' ');
  printMetrics(title, averageMetrics(byPrompt), byPrompt[0].qwk === undefined ? '' : ` (${qwkList})`);
}

export function addScorerCommands(program: Command): void {
  addCommand(
    program,
    'fit-priors',
    "fit the scorer's priors to the shipped reader, and the flags' tables of words",
  ).action(async (directories: Directories) => {
    const examples = loadTrainingExamples(directories.corpora);
    // ELLIPSE has many topics and PERSUADE few, so fewer of PERSUADE's essays count.
    const sample = examples.filter(({ prompt }, index) => index % (prompt === 'ellipse' ? 2 : 5) === 0);
    const iterateTexts = (): IteratorObject<Token[]> => sample.values().map(({ text }) => tokenize(text));
    writeFileSync(WORD_ORDER_FILE, JSON.stringify(fitWordOrder(iterateTexts())));
    writeFileSync(WORD_FREQUENCIES_FILE, JSON.stringify(fitWordFrequencies(iterateTexts())));
    const sources = await loadPriorSources(directories);
    writeFileSync(
      PRIORS_FILE,
      JSON.stringify(Object.fromEntries(PRIOR_GENRES.map((genre) => [genre, fitPriors(sources, genre)]))),
    );
  });

  addCommand(program, 'few-marks', 'measure the scorer on classes of 150, of which it picks a few to mark')
    .addOption(new Option('--collection <name>').choices(Object.keys(COLLECTIONS)).default('asap'))
    .addOption(new Option('--rubric <kind>').choices(['overall', 'traits']).default('overall'))
    .addOption(partOption)
    .option('--marks <counts>', 'separated by commas', '10,25')
    .action(
      async (
        options: Directories & { collection: Collection; rubric: 'overall' | 'traits'; part: Part; marks: string },
      ) => {
        const allTrials = await createTrials(options, options.collection);
        for (const count of options.marks.split(',').map(Number)) {
          printMean(
            `${count} marks`,
            allTrials.map((trial) => evaluateFewMarks(trial, options.part, count, options.rubric)),
          );
        }
      },
    );

  addCommand(program, 'five-folds', "measure the scorer on ASAP's standard folds")
    .addOption(partOption)
    .action(async (options: Directories & { part: Part }) => {
      const results = (await createTrials(options, 'asap')).map((trial) => evaluateFiveFolds(trial, options.part));
      for (const rubric of ['overall', 'traits'] as const)
        printMean(
          rubric,
          results.map((result) => result[rubric]),
        );
    });

  addCommand(
    program,
    'gaming',
    'measure what tricks gain, how many honest essays are flagged, and what misspelling costs',
  )
    .addOption(partOption)
    .action(async (options: Directories & { part: Part }) => {
      const [allTrials, analyse] = [await createTrials(options, 'asap'), await openCachedAnalyser(options.cache)];
      printMetrics('flagged or no gain', await evaluateGaming(allTrials, options.part, analyse));
      printMetrics('drop from misspelling', await evaluateSpelling(allTrials, options.part, analyse));
    });

  addCommand(
    program,
    'honesty',
    'compare the agreement that the app shows with the true agreement on the rest of the class',
  )
    .addOption(partOption)
    .action(async (options: Directories & { part: Part }) => {
      const allTrials = await createTrials(options, 'asap');
      for (const count of [10, 25, 50])
        printMean(
          `${count} marks`,
          allTrials.map((trial) => compareShownAgreement(trial, options.part, count)),
        );
    });

  addCommand(
    program,
    'fairness',
    "measure each group's standardised difference between the model and the human, after 25 marks",
  )
    .addOption(partOption)
    .option('--left-out <readers...>', "the readers of `train --folds`, in order: measure on ELLIPSE's training split")
    .action(async (options: Directories & { part: Part; leftOut?: string[] }) => {
      const printGroups = (collection: Collection, collectionTrials: Trial[], part: Part): void =>
        computeGroupDifferences(collectionTrials, part).forEach(({ group, ...figures }) =>
          printMetrics(`${collection}, ${group}`, figures),
        );
      const ellipse = await createTrials(options, 'ellipse');
      if (options.leftOut)
        return printGroups('ellipse', await createLeftOutTrials(options, ellipse[0], options.leftOut), 'test');
      printGroups('persuade', await createTrials(options, 'persuade'), options.part);
      printGroups('ellipse', ellipse, options.part);
    });
}
