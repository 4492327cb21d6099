// After Dong, Zhang and Yang 2017, as Kumar 2019 describes it.
import type { Ops } from '../runtime/ops.ts';
import type { NetworkFamily, EssayPart } from './family.ts';
import {
  findCommonWords,
  packSentences,
  encodeSentences,
  WINDOW_SIZE,
  type Sentences,
  type Side,
} from './sentence-inputs.ts';
import { getWordVectors } from './word-vectors.ts';

const WORD_WIDTH = 50;
const FILTER_COUNT = 64;
const ATTENTION_WIDTH = 16;
export const STATE_WIDTH = 64;
export const DROPOUT = 0.1;
const BATCH_TOKENS = 12_000;

export interface SentencePart extends EssayPart {
  essay: Sentences;
}

function attentionPool<T>(ops: Ops<T>, name: string, x: T, groups: T): T {
  const scores = ops.linear(`${name}Out`, ops.tanh(ops.linear(name, x, ATTENTION_WIDTH)), 1);
  return ops.pool(x, scores, groups);
}

/** [sentences, STATE_WIDTH]: a convolution and attention pooling within each sentence, then an LSTM over them. */
export function computeSentenceStates<T>(ops: Ops<T>, side: Side, trainedWords: number): T {
  const words = ops.add(
    ops.linear('glove', ops.floats(`${side}Vectors`), WORD_WIDTH),
    ops.embed('words', ops.indices(`${side}Words`), trainedWords + 1, WORD_WIDTH),
  );
  const windows = ops.windows(ops.dropout(words, DROPOUT), ops.indices(`${side}Windows`), WINDOW_SIZE);
  const phrases = ops.relu(ops.linear('convolution', windows, FILTER_COUNT)); // [tokens, FILTERS]
  const sentences = attentionPool(ops, 'wordAttention', phrases, ops.indices(`${side}Sentences`));
  return ops.lstm('sentences', sentences, ops.indices(`${side}Owners`), STATE_WIDTH);
}

export function createSelfAttention(): NetworkFamily<SentencePart> {
  return {
    version: getWordVectors().version,
    pretrainedWeights: new Map(),
    async read(text) {
      const essay = encodeSentences(text);
      return [
        { essay, tokenCount: essay.words.length, fraction: 1, memoryFraction: essay.words.length / BATCH_TOKENS },
      ];
    },
    selectTrainedWords: (parts) => findCommonWords(parts.map(({ essay }) => essay)),
    pack: (parts, trainedWords) =>
      packSentences(
        'essay',
        parts.map(({ essay }) => essay),
        trainedWords,
      ),
    computeEssayVectors(ops, trainedWords) {
      const states = computeSentenceStates(ops, 'essay', trainedWords);
      return ops.dropout(attentionPool(ops, 'sentenceAttention', states, ops.indices('essayOwners')), DROPOUT);
    },
  };
}
