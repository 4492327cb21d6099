// Two taggers of Riley, Gatiganti and Kim 2022, to measure the span model against: a tag on each token, and a class
// for each sentence alone. Neither has a CRF, and no reader is assembled from them.
import { getBeginTag, getInsideTag, TAG_COUNT } from '../../reader/crf.ts';
import { CLAUSE_FEATURE_COUNT } from '../../reader/features.ts';
import { computeHeadStates, type HeadShape } from '../../reader/head.ts';
import { packEssays, type EssayInputs } from '../../reader/pack.ts';
import { SPAN_TYPES } from '../../reader/reading.ts';
import type { Feed, Network } from '../../runtime/ops.ts';
import type { PreparedText, Range } from '../../text/clauses.ts';
import { type CorpusSpan, labelClauses } from '../../reader/labels.ts';
import { getClauseIndices, type Objective } from './objective.ts';
import { computeSoftmaxLoss } from './softmax-loss.ts';

export interface PlainTagger {
  network: Network<'tags'>;
  /** The runs of tokens that get a tag each. */
  getUnits(text: PreparedText): Range[];
  buildFeed(essays: { text: PreparedText; inputs: EssayInputs }[]): Feed;
  /** The tag to learn for a true one. */
  getTarget(tag: number): number;
}

const getSpanType = (tag: number): number => Math.ceil(tag / 2) - 1;

function createTokenTagger(shape: HeadShape): PlainTagger {
  return {
    network(ops) {
      const { tokens, clauses } = computeHeadStates(ops, shape);
      const context = ops.gatherRows(ops.linear('context', clauses, shape.tokenWidth), ops.indices('clauseOfToken'));
      return { tags: ops.linear('tagsOut', ops.relu(ops.add(tokens, context)), TAG_COUNT) };
    },
    getUnits: ({ tokens }) => tokens.map((_, from) => ({ from, to: from + 1 })),
    buildFeed(essays) {
      const inputs = essays.map((essay) => essay.inputs);
      return { ...packEssays(inputs), clauseOfToken: getClauseIndices(inputs) };
    },
    getTarget: (tag) => tag,
  };
}

function getSentenceRanges({ tokens }: PreparedText): Range[] {
  const starts = [...tokens.keys()].filter((index) => index === 0 || tokens[index].startsSentence);
  return starts.map((from, index) => ({ from, to: starts[index + 1] ?? tokens.length }));
}

function createSentenceTagger(shape: HeadShape): PlainTagger {
  return {
    network: (ops) => ({
      tags: ops.linear('tagsOut', ops.gelu(computeHeadStates(ops, { ...shape, blocks: 0 }).clauses), TAG_COUNT),
    }),
    getUnits: getSentenceRanges,
    buildFeed: (essays) =>
      packEssays(
        essays.map(({ text, inputs }) => {
          const clauses = getSentenceRanges(text);
          const tokenFeatures = new Float32Array(inputs.tokenFeatures.length);
          return {
            ...inputs,
            clauses,
            tokenFeatures,
            clauseFeatures: new Float32Array(clauses.length * CLAUSE_FEATURE_COUNT),
          };
        }),
      ),
    // A sentence alone cannot tell whether it opens its span, so neighbours of one class are joined.
    getTarget: (tag) => (tag === 0 ? 0 : getInsideTag(getSpanType(tag))),
  };
}

export const PLAIN_TAGGERS = { tokens: createTokenTagger, sentences: createSentenceTagger };

export function createPlainObjective(tagger: PlainTagger): Objective {
  return {
    network: tagger.network,
    buildBatch: (batch) => ({
      buildFeed: tagger.buildFeed(batch),
      computeLoss({ tags }) {
        const targets = batch.flatMap(({ text, example }) => {
          const clauses = tagger.getUnits(text);
          return (
            labelClauses({ ...text, clauses }, example).tags?.map(tagger.getTarget) ?? clauses.map(() => undefined)
          );
        });
        const gradients = new Float32Array(tags.length);
        return {
          loss: computeSoftmaxLoss(tags, targets, 1 / targets.length, gradients),
          outputGradients: { tags: gradients },
        };
      },
    }),
  };
}

/** Shorter spans are nearly always noise between two tags. */
const MIN_SPAN_TOKENS = 5;

/** Each unit takes its likeliest tag, and each run of one kind is a span. */
export function decodePlainSpans({ tokens }: PreparedText, units: Range[], scores: Float32Array): CorpusSpan[] {
  const runs: (Range & { type: number })[] = [];
  units.forEach(({ from, to }, unit) => {
    const row = scores.subarray(unit * TAG_COUNT, (unit + 1) * TAG_COUNT);
    const tag = row.indexOf(Math.max(...row));
    const [type, last] = [getSpanType(tag), runs.at(-1)];
    if (last?.type === type && tag !== getBeginTag(type)) last.to = to;
    else runs.push({ from, to, type });
  });
  return runs
    .filter(({ from, to, type }) => type >= 0 && to - from >= MIN_SPAN_TOKENS)
    .map(({ from, to, type }) => ({ start: tokens[from].start, end: tokens[to - 1].end, type: SPAN_TYPES[type] }));
}
