// After Zhang and Litman 2018, as Kumar 2019 describes it. The attention is BiDAF's.
import type { Ops } from '../runtime/ops.ts';
import type { NetworkFamily } from './family.ts';
import {
  DROPOUT,
  createSelfAttention,
  computeSentenceStates,
  STATE_WIDTH,
  type SentencePart,
} from './self-attention.ts';
import { packSentences, encodeSentences, type Sentences } from './sentence-inputs.ts';

export interface SourcedPart extends SentencePart {
  source: Sentences;
}

/** Both texts' sentence states, and their similarity [essay sentences, source sentences]. */
export function alignSentences<T>(ops: Ops<T>, trainedWords: number): { essay: T; source: T; similarity: T } {
  const essay = computeSentenceStates(ops, 'essay', trainedWords);
  const source = computeSentenceStates(ops, 'source', trainedWords);
  const pairScores = ops.matMulTransposed(ops.linear('similarity', essay, STATE_WIDTH), source);
  return { essay, source, similarity: ops.add(pairScores, ops.linear('salience', essay, 1)) };
}

export function createCoAttention(): NetworkFamily<SourcedPart> {
  const base = createSelfAttention();
  const sources = new Map<string, Sentences>();
  return {
    ...base,
    async read(text, source = '') {
      if (!sources.has(source)) sources.set(source, encodeSentences(source));
      return (await base.read(text)).map((part) => ({ ...part, source: sources.get(source)! }));
    },
    // The batch's one source is read once.
    pack: (parts, trainedWords) => ({
      ...base.pack(parts, trainedWords),
      ...packSentences('source', [parts[0].source], trainedWords),
    }),
    computeEssayVectors(ops, trainedWords) {
      const { essay, source, similarity } = alignSentences(ops, trainedWords);
      const essayIndices = ops.indices('essayOwners');
      const attendedSource = ops.matMul(ops.softmax(similarity), source); // [essay sentences, STATE_WIDTH]
      const attendedEssay = ops.gatherRows(ops.pool(essay, ops.rowMax(similarity), essayIndices), essayIndices);
      const sourceAwareStates = ops.concat([
        essay,
        attendedSource,
        ops.multiply(essay, attendedSource),
        ops.multiply(essay, attendedEssay),
      ]);
      const states = ops.lstm('modelling', sourceAwareStates, essayIndices, STATE_WIDTH);
      return ops.dropout(ops.gatherRows(states, ops.indices('essayLasts')), DROPOUT);
    },
  };
}
