// The scorer's inputs for one essay. They do not depend on the class or the assignment, so they are computed once.
import { EFFECTIVENESS, QUALITIES, type Reading, type SpanType } from '../reader/reading.ts';
import { getBytes } from '../runtime/weights.ts';
import { sum } from '../math/statistics.ts';
import { createBitSet, hashString } from '../text/hashing.ts';
import { isTopicWord, getStem } from '../text/stems.ts';
import type { Token } from '../text/tokens.ts';
import { SURFACE_FEATURES, computeSurfaceFeatures } from './surface.ts';

const ARGUMENT_FEATURES = [
  'claims',
  'evidence',
  'lead',
  'position',
  'otherSide',
  'conclusion',
  'effectiveness',
] as const;
export const FEATURES = [...SURFACE_FEATURES, ...QUALITIES, ...ARGUMENT_FEATURES] as const;
export type Feature = (typeof FEATURES)[number];

/** 16,384 bits: several times the distinct 4-grams of a typical essay. A change needs a new FEATURES_VERSION. */
const BIT_SET_WORD_COUNT = 512;

export interface EssayFeatures {
  /** In the order of FEATURES. */
  features: Float32Array;
  embedding: Float32Array;
  /** Bit sets of its character 4-grams, and of the stems of its topic words. */
  grams: Uint32Array;
  stems: Uint32Array;
}

function computeArgumentFeatures({ spans }: Reading): Record<(typeof ARGUMENT_FEATURES)[number], number> {
  const sumConfidence = (...types: SpanType[]): number =>
    sum(spans.filter(({ type }) => types.includes(type)).map(({ confidence }) => confidence));
  return {
    claims: Math.log1p(sumConfidence('Claim')),
    evidence: Math.log1p(sumConfidence('Evidence')),
    lead: Math.min(1, sumConfidence('Lead')),
    position: Math.min(1, sumConfidence('Position')),
    otherSide: Math.min(2, sumConfidence('Counterclaim', 'Rebuttal')),
    conclusion: Math.min(1, sumConfidence('Concluding Statement')),
    effectiveness: sum(spans.map((span) => EFFECTIVENESS.indexOf(span.effectiveness) - 1)) / (spans.length + 1),
  };
}

export function hashTopicStems(tokens: Token[]): Uint32Array {
  return createBitSet(
    tokens.filter(isTopicWord).map(({ form }) => hashString(getStem(form))),
    BIT_SET_WORD_COUNT,
  );
}

export function computeEssayFeatures(tokens: Token[], reading: Reading): EssayFeatures {
  const features = { ...computeSurfaceFeatures(tokens), ...reading.quality, ...computeArgumentFeatures(reading) };
  const text = ` ${tokens.map(({ kind, form }) => (kind === 'name' ? '@' : kind === 'number' ? '0' : form)).join(' ')} `;
  return {
    features: Float32Array.from(FEATURES, (name) => features[name]),
    embedding: reading.embedding,
    grams: createBitSet(
      Array.from({ length: text.length - 3 }, (_, index) => hashString(text, index, index + 4)),
      BIT_SET_WORD_COUNT,
    ),
    stems: hashTopicStems(tokens),
  };
}

const PARTS = ['features', 'embedding', 'grams', 'stems'] as const;

/** The parts' lengths, then the parts; every element is four bytes. */
export function packEssayFeatures(essayFeatures: EssayFeatures): Uint8Array {
  const parts = PARTS.map((name) => essayFeatures[name]);
  return Buffer.concat([Uint32Array.from(parts, ({ length }) => length), ...parts].map(getBytes));
}

export function unpackEssayFeatures(bytes: Uint8Array): EssayFeatures {
  const { buffer } = new Uint8Array(bytes);
  const lengths = new Uint32Array(buffer, 0, PARTS.length);
  const getPartRange = (part: number): [number, number] => [
    4 * (PARTS.length + sum(lengths.subarray(0, part))),
    lengths[part],
  ];
  return {
    features: new Float32Array(buffer, ...getPartRange(0)),
    embedding: new Float32Array(buffer, ...getPartRange(1)),
    grams: new Uint32Array(buffer, ...getPartRange(2)),
    stems: new Uint32Array(buffer, ...getPartRange(3)),
  };
}
