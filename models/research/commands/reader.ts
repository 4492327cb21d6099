import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Option, type Command } from 'commander';
import { evaluateReader, LAYOUTS } from '../evaluation/evaluate-reader.ts';
import type { Directories } from '../evaluation/scored-prompts.ts';
import { ENCODER_FILES, type Encode } from '../../reader/encode.ts';
import { SHIPPED_WEIGHTS } from '../../reader/manifest.ts';
import { openReader } from '../../reader/reader.ts';
import { exportExamples, loadDistillationExamples } from '../export-examples.ts';
import { startDevice } from '../../runtime/devices.ts';
import { readWeights } from '../../runtime/weights.ts';
import { mean } from '../../math/statistics.ts';
import { assembleReader } from '../training/assemble-reader.ts';
import { readPersuadeSplit, type Split } from '../training/corpora.ts';
import { openCachedEncoder } from '../training/encoding-cache.ts';
import { loadTrainingExamples } from '../training/examples.ts';
import { joinEncoders, runExperiment, type Tagger } from '../training/experiment.ts';
import { importEncoder } from '../training/import-encoder.ts';
import { PLAIN_TAGGERS } from '../training/plain-taggers.ts';
import { SETTINGS, type Recipe } from '../training/recipe.ts';
import type { TrainingJob } from '../training/train-head.ts';
import { addCommand, printMetrics } from './command.ts';

export function createProgressPrinter(): TrainingJob['onProgress'] {
  let losses: number[] = [];
  let startTime = Date.now();
  return (step, steps, loss) => {
    if (losses.push(loss) < 100 && step < steps) return;
    const minutes = (((Date.now() - startTime) / losses.length) * (steps - step)) / 60_000;
    console.error(`step ${step} of ${steps}, loss ${mean(losses).toFixed(3)}, ${Math.round(minutes)} min left`);
    [losses, startTime] = [[], Date.now()];
  };
}

interface TrainOptions extends Directories, Recipe {
  run: string;
  name: string;
  encoder: string;
  layers: number;
  secondEncoder?: string;
  secondLayers: number;
  from?: string;
  teacher?: string;
  folds: number;
  tagger: Tagger;
}

async function trainReader(options: TrainOptions): Promise<void> {
  const {
    corpora,
    cache,
    run,
    name,
    encoder,
    layers,
    secondEncoder,
    secondLayers,
    from,
    teacher,
    folds,
    tagger,
    ...recipe
  } = options;
  console.error(`Training on ${(await startDevice()).name}.`);
  const openImportedEncoder = async (source: string, count: number, directory: string): Promise<Encode> => {
    if (!existsSync(join(directory, ENCODER_FILES.shape))) await importEncoder(source, count, directory);
    return openCachedEncoder(directory, cache);
  };
  let encode = await openImportedEncoder(encoder, layers, run);
  if (secondEncoder)
    encode = joinEncoders(encode, await openImportedEncoder(secondEncoder, secondLayers, join(run, 'second')));
  const examples = loadTrainingExamples(corpora);
  if (teacher) {
    const read = await openReader(teacher, await openCachedEncoder(teacher, cache));
    for (const example of examples)
      example.spans ??= (await read(example.text)).spans.map(({ start, end, type }) => ({ start, end, type }));
  }
  const start = from === undefined ? undefined : readWeights(join(run, `${from}.safetensors`));
  const job = { recipe, examples, encode, corpora, directory: run, name, start, onProgress: createProgressPrinter() };
  printMetrics('dev', await runExperiment(job, tagger, folds));
}

export function addReaderCommands(program: Command): void {
  const train = addCommand(
    program,
    'train',
    'train a head of the reader, or resume it, and measure it on the dev essays',
  )
    .requiredOption('--run <directory>', 'the directory for the encoder and the heads')
    .requiredOption('--name <name>', "this head's name")
    .option('--encoder <name>', 'a BERT on the Hugging Face hub, or a directory', 'intfloat/e5-small-v2')
    .option('--layers <count>', 'how many of its layers to keep', Number, 6)
    .option('--second-encoder <name>', 'another BERT, whose vectors are joined to the first; use a run of its own')
    .option('--second-layers <count>', 'how many of its layers to keep', Number, 6)
    .option('--from <name>', 'a head of this run to start from')
    .option('--teacher <directory>', 'a reader that labels the spans of the essays that have none')
    .option('--folds <count>', 'train a head without each of this many folds, and average them', Number, 1)
    .addOption(
      new Option('--tagger <kind>', 'the span model, a tag on each token, or each sentence alone')
        .choices(['spans', ...Object.keys(PLAIN_TAGGERS)])
        .default('spans'),
    );
  for (const [name, [value, description]] of Object.entries(SETTINGS)) {
    train.option(
      `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)} <number>`,
      description,
      Number,
      value,
    );
  }
  train.action(trainReader);

  addCommand(program, 'export-examples', 'write the inputs of the distillation recipe')
    .requiredOption('--out <directory>')
    .action(({ corpora, out }: Directories & { out: string }) =>
      exportExamples(loadDistillationExamples(corpora), out),
    );

  addCommand(program, 'assemble', "make a reader of a run's heads")
    .argument('<heads...>')
    .requiredOption('--run <directory>')
    .option('--out <directory>', 'where the reader goes', SHIPPED_WEIGHTS)
    .action(async (heads: string[], { corpora, cache, run, out }: Directories & { run: string; out: string }) => {
      await assembleReader(run, heads, out, readPersuadeSplit(corpora, 'dev'), await openCachedEncoder(run, cache));
    });

  addCommand(program, 'evaluate-reader', 'measure spans on PERSUADE and language traits on ELLIPSE')
    .option('--reader <directory>', 'the reader', SHIPPED_WEIGHTS)
    .addOption(new Option('--split <split>').choices(['dev', 'test', 'unseen']).default('dev'))
    .addOption(new Option('--layout <layout>').choices(Object.keys(LAYOUTS)).default('original'))
    .action(async (options: Directories & { reader: string; split: Split; layout: keyof typeof LAYOUTS }) => {
      const read = await openReader(options.reader, await openCachedEncoder(options.reader, options.cache));
      const figures = await evaluateReader(read, options.corpora, options.split, options.layout);
      printMetrics(options.split, figures);
    });
}
