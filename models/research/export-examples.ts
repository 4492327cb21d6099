// Writes the corpora as flat arrays for `distillation/corpus.py`, prepared by the product's own text pipeline.
import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { openPieceTokenizer } from '../reader/pieces.ts';
import { computeTokenFeatures } from '../reader/features.ts';
import { readInputTables, SHIPPED_WEIGHTS } from '../reader/manifest.ts';
import { LANGUAGE_SCALE, LANGUAGE_TRAITS, QUALITIES } from '../reader/reading.ts';
import { getBytes } from '../runtime/weights.ts';
import { prepareText } from '../text/clauses.ts';
import type { Token } from '../text/tokens.ts';
import { readPersuadeSplit, readCorpus } from './training/corpora.ts';
import { loadTrainingExamples, type Example } from './training/examples.ts';
import { labelClauses } from '../reader/labels.ts';

/** Token features lie in [0, 2] and are stored as bytes. `corpus.py` has the same constant. */
const FEATURE_SCALE = 120;

export type SplitExample = Example & { split: string };

/** The training examples, and the dev essays that training logs its progress on. Test essays are never exported. */
export function loadDistillationExamples(corporaDirectory: string): SplitExample[] {
  return [
    ...loadTrainingExamples(corporaDirectory).map((example) => ({ ...example, split: 'train' })),
    ...readPersuadeSplit(corporaDirectory, 'dev').map((essay) => ({ ...essay, quality: [], split: 'dev' })),
    ...readCorpus(corporaDirectory, 'ellipse')
      .filter(({ split }) => split === 'dev')
      .map((essay) => ({
        ...essay,
        split: 'ellipse-dev',
        quality: LANGUAGE_TRAITS.map((trait) => (essay.scores[trait]! - LANGUAGE_SCALE.mean) / LANGUAGE_SCALE.spread),
      })),
  ];
}

export function exportExamples(examples: SplitExample[], outputDirectory: string): void {
  const { getPieceIds } = openPieceTokenizer(SHIPPED_WEIGHTS);
  const inputTables = readInputTables(SHIPPED_WEIGHTS);
  const wordIds = new Map(inputTables.vocabulary.map((word, index) => [word, index + 1]));
  const entryIds = new Map<string, number>();
  const entries: [surface: string, form: string, wordId: number, pieceIds: number[]][] = [];

  function getEntryId(text: string, { start, end, spaceBefore, form }: Token): number {
    const surface = (spaceBefore ? ' ' : '') + text.slice(start, end);
    const key = `${surface}\0${form}`;
    if (!entryIds.has(key)) {
      entryIds.set(key, entries.length);
      entries.push([surface, form, wordIds.get(form) ?? 0, getPieceIds(form)]);
    }
    return entryIds.get(key)!;
  }

  mkdirSync(outputDirectory, { recursive: true });
  const essays = examples.map((example, exampleIndex) => {
    const prepared = prepareText(example.text);
    const { tokens, clauses } = prepared;
    const { tags, effectiveness } = labelClauses(prepared, example);
    const arrays = {
      entry_ids: Uint32Array.from(tokens, (token) => getEntryId(example.text, token)),
      token_features: new Uint8Array(computeTokenFeatures(tokens).map((value) => value * FEATURE_SCALE + 0.5)),
      clause_lengths: Uint8Array.from(clauses, ({ from, to }) => to - from),
      tags: Int8Array.from(clauses, (_, index) => tags?.[index] ?? -1),
      effectiveness: Int8Array.from(effectiveness, (level) => level ?? -1),
    };
    const writeArray = exampleIndex === 0 ? writeFileSync : appendFileSync;
    for (const [name, array] of Object.entries(arrays))
      writeArray(join(outputDirectory, `${name}.bin`), getBytes(array));
    const quality = QUALITIES.map((_, index) => example.quality[index] ?? null);
    return { split: example.split, prompt: example.prompt, quality, clauseCount: clauses.length };
  });
  writeFileSync(join(outputDirectory, 'index.json'), JSON.stringify({ inputTables, entries, essays }));
}
