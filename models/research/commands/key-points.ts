import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Option, type Command } from 'commander';
import { KEY_POINT_CALIBRATION_FILE } from '../../checks/key-point-calibration.ts';
import { MATCHER_WEIGHTS_FILE } from '../../checks/matcher-network.ts';
import { openMatcher } from '../../checks/matcher.ts';
import { createRandom, type Random } from '../../math/random.ts';
import { mean } from '../../math/statistics.ts';
import { SHIPPED_WEIGHTS } from '../../reader/manifest.ts';
import { startDevice } from '../../runtime/devices.ts';
import { quantise, readWeights, writeWeights, type Weights } from '../../runtime/weights.ts';
import {
  correlateFindings,
  evaluateLabelledAnswers,
  evaluateProposedKeyPoints,
} from '../evaluation/evaluate-key-points.ts';
import { evaluateMatcher } from '../evaluation/evaluate-matcher.ts';
import type { Metrics } from '../evaluation/evaluate-scorer.ts';
import { loadResponseFindings } from '../evaluation/response-findings.ts';
import type { Directories } from '../evaluation/scored-prompts.ts';
import { fitKeyPointCalibration } from '../training/fit-key-points.ts';
import { listShortAnswers, readWrittenAnswers } from '../training/labelled-answers.ts';
import { readQuestions, samplePairs, type LabelledPair } from '../training/matcher-pairs.ts';
import { sampleEditedPairs, sampleNegatedPairs, sampleTemplatePairs } from '../training/synthetic-pairs.ts';
import { importCrossEncoder, interpolateWeights, trainMatcherEpoch } from '../training/train-matcher.ts';
import { listWrittenSentences, sampleWrittenPairs } from '../training/written-pairs.ts';
import { addCommand, printMetrics } from './command.ts';
import { createProgressPrinter } from './reader.ts';

/** An epoch with a `templateCount` also has the written and the negated pairs. */
const EPOCHS = [
  { learningRate: 1e-4, answerLimit: 45, templateCount: 0 },
  { learningRate: 1.2e-4, answerLimit: 18, templateCount: 1200 },
  { learningRate: 8e-5, answerLimit: 18, templateCount: 1200 },
  { learningRate: 7e-5, answerLimit: 14, templateCount: 500, hasEditedPairs: true },
];
/** The later epochs cost accuracy on students' answers, and mixing in the first epoch's weights restores part of it. */
const FIRST_EPOCH_FRACTION = 0.2;
const DEV_ANSWER_LIMIT = 30;

interface TrainOptions extends Directories {
  run: string;
  base: string;
  out: string;
}

function sampleEpochPairs(corpora: string, epoch: (typeof EPOCHS)[number], random: Random): LabelledPair[] {
  const questions = readQuestions(corpora, 'train');
  const pairs = samplePairs(questions, epoch.answerLimit, random);
  if (epoch.templateCount === 0) return pairs;
  return pairs.concat(
    sampleWrittenPairs('train', random),
    sampleNegatedPairs(questions, random),
    sampleTemplatePairs(epoch.templateCount, random),
    epoch.hasEditedPairs
      ? sampleEditedPairs([...listWrittenSentences(), ...questions.flatMap(({ references }) => references)], random)
      : [],
  );
}

async function trainMatcher({ corpora, run, base, out }: TrainOptions): Promise<void> {
  console.error(`Training on ${(await startDevice()).name}.`);
  for (const directory of [run, out]) mkdirSync(directory, { recursive: true });
  const devSets = {
    'dev questions': samplePairs(readQuestions(corpora, 'dev'), DEV_ANSWER_LIMIT, createRandom(1)),
    'written dev statements': sampleWrittenPairs('dev', createRandom(1)),
  };
  const printDevMetrics = async (title: string, quantised: Weights): Promise<void> => {
    const matcher = await openMatcher(quantised);
    for (const [name, pairs] of Object.entries(devSets))
      printMetrics(`${title}, ${name}`, await evaluateMatcher(matcher, pairs));
  };
  const checkpoints = EPOCHS.map((_, index) => join(run, `epoch${index + 1}.safetensors`));
  for (const [index, epoch] of EPOCHS.entries()) {
    if (existsSync(checkpoints[index])) continue;
    const weights = index === 0 ? await importCrossEncoder(base) : readWeights(checkpoints[index - 1]);
    const random = createRandom(index + 1);
    const pairs = sampleEpochPairs(corpora, epoch, random);
    await trainMatcherEpoch(weights, { ...epoch, pairs, random, onProgress: createProgressPrinter()! });
    writeWeights(checkpoints[index], weights);
    await printDevMetrics(`epoch ${index + 1}`, quantise(weights));
  }
  const shipped = quantise(
    interpolateWeights(readWeights(checkpoints.at(-1)!), readWeights(checkpoints[0]), FIRST_EPOCH_FRACTION),
  );
  writeWeights(join(out, MATCHER_WEIGHTS_FILE), shipped);
  await printDevMetrics('interpolated', shipped);
}

interface EvaluateOptions extends Directories {
  split: 'dev' | 'test';
  proposals?: boolean;
}

async function evaluateKeyPoints({ split, proposals, ...directories }: EvaluateOptions): Promise<void> {
  printMetrics('written answers', await evaluateLabelledAnswers(readWrittenAnswers(split)));
  printMetrics('short answers', await evaluateLabelledAnswers(listShortAnswers(directories.corpora, split)));
  const prompts = await loadResponseFindings(directories, split);
  for (const [collection, members] of Map.groupBy(prompts, ({ id }) => id.split('-')[0])) {
    const rows: Metrics[] = [];
    for (const prompt of members) {
      rows.push({ ...correlateFindings(prompt), ...(proposals && (await evaluateProposedKeyPoints(prompt))) });
      printMetrics(prompt.id, rows.at(-1)!);
    }
    const means = Object.keys(rows[0]).map((name) => [name, mean(rows.map((row) => row[name]))] as const);
    printMetrics(`${collection}, mean`, Object.fromEntries(means));
  }
}

export function addKeyPointCommands(program: Command): void {
  addCommand(program, 'train-matcher', 'train the key point matcher, or resume after its last complete epoch')
    .requiredOption('--run <directory>', 'the directory for the checkpoints')
    .option(
      '--base <name>',
      'the cross-encoder, on the Hugging Face hub or in a directory',
      'cross-encoder/ms-marco-MiniLM-L6-v2',
    )
    .option('--out <directory>', 'where the int8 weights go', SHIPPED_WEIGHTS)
    .action(trainMatcher);

  addCommand(program, 'fit-key-points', 'calibrate key point findings for the shipped matcher').action(
    async ({ corpora }: Directories) => {
      writeFileSync(KEY_POINT_CALIBRATION_FILE, JSON.stringify(await fitKeyPointCalibration(corpora)) + '\n');
    },
  );

  addCommand(program, 'evaluate-key-points', 'measure key point findings against labels and content scores')
    .addOption(new Option('--split <split>').choices(['dev', 'test']).default('dev'))
    .option('--proposals', 'also measure key points that are proposed from marks')
    .action(evaluateKeyPoints);
}
