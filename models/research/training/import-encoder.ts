import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ENCODER_FILES } from '../../reader/encode.ts';
import type { EncoderShape } from '../../reader/encoder.ts';
import { parseWeights, quantise, getWeight, writeWeights, type Weight, type Weights } from '../../runtime/weights.ts';

interface BertConfig {
  model_type: string;
  hidden_size: number;
  num_attention_heads: number;
  intermediate_size: number;
  vocab_size: number;
  max_position_embeddings: number;
}

const LINEAR_LAYERS = {
  query: 'attention.self.query',
  key: 'attention.self.key',
  value: 'attention.self.value',
  attended: 'attention.output.dense',
  up: 'intermediate.dense',
  down: 'output.dense',
};
const NORMS = { mixed: 'attention.output.LayerNorm', out: 'output.LayerNorm' };

export function transposeMatrix({ shape: [rows, columns], data }: Weight): Weight {
  return {
    shape: [columns, rows],
    data: data.map((_, offset) => data[(offset % rows) * columns + Math.floor(offset / rows)]),
  };
}

/** Renames a PyTorch BERT's first layers to ours, turning each matrix from [out, in] to [in, out]. */
export function convertWeights(bert: Weights, { layers, width }: EncoderShape): Weights {
  const weights: Weights = new Map();
  const copyNorm = (targetName: string, sourceName: string): void => {
    weights.set(`${targetName}.gain`, getWeight(bert, `${sourceName}.weight`));
    weights.set(`${targetName}.bias`, getWeight(bert, `${sourceName}.bias`));
  };
  // We only use the first segment, so its vector is folded into the positions.
  const segment = getWeight(bert, 'embeddings.token_type_embeddings.weight').data;
  const { shape, data } = getWeight(bert, 'embeddings.position_embeddings.weight');
  weights.set('positions.table', { shape, data: data.map((value, index) => value + segment[index % width]) });
  weights.set('pieces.table', getWeight(bert, 'embeddings.word_embeddings.weight'));
  copyNorm('embedded', 'embeddings.LayerNorm');
  for (let index = 0; index < layers; index++) {
    const source = `encoder.layer.${index}`;
    for (const [targetName, sourceName] of Object.entries(NORMS))
      copyNorm(`layer${index}.${targetName}`, `${source}.${sourceName}`);
    for (const [targetName, sourceName] of Object.entries(LINEAR_LAYERS)) {
      weights.set(
        `layer${index}.${targetName}.weight`,
        transposeMatrix(getWeight(bert, `${source}.${sourceName}.weight`)),
      );
      weights.set(`layer${index}.${targetName}.bias`, getWeight(bert, `${source}.${sourceName}.bias`));
    }
  }
  return weights;
}

export async function readSourceFile(source: string, path: string): Promise<Buffer> {
  if (existsSync(source)) return readFileSync(join(source, path));
  const response = await fetch(`https://huggingface.co/${source}/resolve/main/${path}`);
  if (!response.ok) throw new Error(`The hub answered ${response.status} for ${path} of ${source}.`);
  return Buffer.from(await response.arrayBuffer());
}

/** Takes the first layers of a BERT, named on the Hugging Face hub or in a local directory, and stores them as int8. */
export async function importEncoder(source: string, layers: number, directory: string): Promise<void> {
  const config = JSON.parse((await readSourceFile(source, 'config.json')).toString()) as BertConfig;
  if (config.model_type !== 'bert') throw new Error(`${source} is a ${config.model_type} model, not a BERT.`);
  const shape: EncoderShape = {
    layers,
    width: config.hidden_size,
    heads: config.num_attention_heads,
    innerWidth: config.intermediate_size,
    pieces: config.vocab_size,
    positions: config.max_position_embeddings,
  };
  const weights = convertWeights(parseWeights(await readSourceFile(source, 'model.safetensors')), shape);
  mkdirSync(directory, { recursive: true });
  writeWeights(join(directory, ENCODER_FILES.weights), quantise(weights));
  writeFileSync(join(directory, ENCODER_FILES.tokenizer), await readSourceFile(source, 'tokenizer.json'));
  writeFileSync(join(directory, ENCODER_FILES.shape), JSON.stringify(shape, null, 2) + '\n');
}
