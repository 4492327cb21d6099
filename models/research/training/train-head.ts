import { existsSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createRandom, shuffle, type Random } from '../../math/random.ts';
import { TAG_COUNT, TRANSITIONS } from '../../reader/crf.ts';
import type { Encode } from '../../reader/encode.ts';
import type { HeadShape } from '../../reader/head.ts';
import { INPUT_TABLES_FILE } from '../../reader/manifest.ts';
import { createInputBuilder, type InputTables } from '../../reader/pack.ts';
import { readWeights, getWeight, writeWeights, type Weights } from '../../runtime/weights.ts';
import { prepareText } from '../../text/clauses.ts';
import { applyAdamw } from '../../runtime/adamw.ts';
import { backpropagate, createDropoutMasks, initialiseWeights, type Gradients } from '../../runtime/backpropagate.ts';
import type { Example } from './examples.ts';
import { copyGlove, fitInputTables } from './input-tables.ts';
import { createMaskedWordObjective } from './masked-words.ts';
import { createSpanObjective, type TrainingBatch, type Objective, type PreparedExample } from './objective.ts';
import { getHeadShape, type Recipe } from './recipe.ts';

export interface TrainingJob {
  recipe: Recipe;
  /** The span model's, unless another is given. */
  objective?: (shape: HeadShape) => Objective;
  examples: Example[];
  encode: Encode;
  corpora: string;
  /** Receives `inputs.json`, and `NAME.json` with `NAME.safetensors`. */
  directory: string;
  name: string;
  /** Weights to start from, where their names match. */
  start?: Weights;
  onProgress: (step: number, steps: number, loss: number) => void;
}

const WARM_UP_STEPS = 200;
const CHECKPOINT_UPDATES = 250;
/** These weights are added directly to scores, so they need a higher learning rate than a layer's. */
const FAST_WEIGHTS = /^transitions$|\.distance\.table$/;

export async function loadInputTables({ directory, examples, encode }: TrainingJob): Promise<InputTables> {
  const path = join(directory, INPUT_TABLES_FILE);
  if (!existsSync(path)) writeFileSync(path, JSON.stringify(await fitInputTables(examples, encode)));
  return JSON.parse(readFileSync(path, 'utf8')) as InputTables;
}

function saveCheckpoint(path: string, weights: Weights, moments: Weights, step: number): void {
  writeWeights(
    `${path}.partial`,
    new Map([...weights, ...moments, ['step', { shape: [1], data: Float32Array.of(step) }]]),
  );
  renameSync(`${path}.partial`, path);
}

/** Fills `weights` and `moments`, and returns the number of steps done. */
function loadCheckpoint(path: string, weights: Weights, moments: Weights): number {
  if (!existsSync(path)) return 0;
  const saved = readWeights(path);
  for (const [name, weight] of saved) if (name !== 'step') (weights.has(name) ? weights : moments).set(name, weight);
  return getWeight(saved, 'step').data[0];
}

function oversample(examples: Example[], times: number): Example[] {
  const isRare = ({ spans }: Example): boolean =>
    spans?.some(({ type }) => type === 'Counterclaim' || type === 'Rebuttal') ?? false;
  return examples.flatMap((example) => new Array<Example>(isRare(example) ? times : 1).fill(example));
}

function averageGradients(gradientSets: Gradients[]): Gradients {
  const [total, ...others] = gradientSets;
  for (const [name, values] of others.length > 0 ? total : []) {
    for (const other of others) other.get(name)!.forEach((value, index) => (values[index] += value));
    values.forEach((value, index) => (values[index] = value / gradientSets.length));
  }
  return total;
}

/** The weights after masked-word pretraining, which is a run of its own and so resumes in the same way. */
async function pretrainHead(job: TrainingJob): Promise<Weights> {
  const name = `${job.name}-masked`;
  const path = join(job.directory, `${name}.safetensors`);
  const recipe = { ...job.recipe, epochs: job.recipe.maskedEpochs, maskedEpochs: 0, oversample: 1 };
  if (!existsSync(path)) await trainHead({ ...job, recipe, name, objective: createMaskedWordObjective });
  return readWeights(path);
}

/** Trains one head. Every random choice follows from the seed and the step, so a resumed run ends as a whole one. */
export async function trainHead(job: TrainingJob): Promise<void> {
  const { recipe, examples, encode, directory, name } = job;
  const tables = await loadInputTables(job);
  const buildInputs = createInputBuilder(tables);
  const shape = getHeadShape(recipe, tables.vocabulary);
  const { network, buildBatch } = (job.objective ?? createSpanObjective)(shape);

  async function prepareBatch(batch: Example[], random: Random): Promise<TrainingBatch> {
    const preparedExamples: PreparedExample[] = [];
    for (const example of batch) {
      const text = prepareText(example.text);
      const encoding = await encode(text);
      if (random() < recipe.paragraphDropout)
        text.tokens.forEach((token, index) => (token.startsParagraph = index === 0));
      const inputs = buildInputs(text, encoding);
      inputs.words = inputs.words.map((row) => (random() < recipe.wordDropout ? 0 : row));
      preparedExamples.push({ example, text, inputs });
    }
    return buildBatch(preparedExamples, random);
  }

  const ordering = createRandom(recipe.seed);
  const weights = initialiseWeights(network, (await prepareBatch([examples[0]], ordering)).buildFeed, ordering);
  copyGlove(job.corpora, tables.vocabulary, getWeight(weights, 'words.table').data as Float32Array);
  weights.set(TRANSITIONS, {
    shape: [(TAG_COUNT + 1) * TAG_COUNT],
    data: new Float32Array((TAG_COUNT + 1) * TAG_COUNT),
  });
  for (const [key, weight] of (recipe.maskedEpochs > 0 ? await pretrainHead(job) : job.start) ?? []) {
    if (weights.has(key)) weights.set(key, weight);
  }
  const pool = oversample(examples, recipe.oversample);
  const order = Array.from({ length: Math.ceil(recipe.epochs) }, () => shuffle(pool, ordering)).flat();
  const steps = Math.floor((recipe.epochs * examples.length) / recipe.batch);
  const moments: Weights = new Map();
  const checkpoint = join(directory, `${name}.checkpoint`);

  const pending: Gradients[] = [];
  for (let step = loadCheckpoint(checkpoint, weights, moments) + 1; step <= steps; step++) {
    const random = createRandom(recipe.seed * 1_000_003 + step);
    const { buildFeed: feed, computeLoss } = await prepareBatch(
      order.slice((step - 1) * recipe.batch, step * recipe.batch),
      random,
    );
    let result!: ReturnType<TrainingBatch['computeLoss']>;
    const gradients = await backpropagate(
      network,
      weights,
      feed,
      (outputs) => (result = computeLoss(outputs, getWeight(weights, TRANSITIONS).data)).outputGradients,
      createDropoutMasks(random),
    );
    if (result.transitionGradients) gradients.set(TRANSITIONS, result.transitionGradients);
    if (pending.push(gradients) === recipe.accumulate) {
      const rate = recipe.rate * Math.min(step / WARM_UP_STEPS, 1) * (1 - (step - 1) / steps);
      const getLearningRate = (weight: string): number => (FAST_WEIGHTS.test(weight) ? 10 * rate : rate);
      const update = step / recipe.accumulate;
      applyAdamw(weights, moments, averageGradients(pending.splice(0)), {
        step: update,
        getLearningRate,
        decay: recipe.decay,
      });
      if (update % CHECKPOINT_UPDATES === 0) saveCheckpoint(checkpoint, weights, moments, step);
    }
    job.onProgress(step, steps, result.loss);
  }
  writeWeights(join(directory, `${name}.safetensors`), weights);
  writeFileSync(join(directory, `${name}.json`), JSON.stringify({ shape, recipe }, null, 2));
  rmSync(checkpoint, { force: true });
}
