import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { SHIPPED_WEIGHTS } from '../../reader/manifest.ts';
import { openReader } from '../../reader/reader.ts';
import { openAnalyser, type Analyse } from '../../scorer/analyse.ts';
import type { Genre } from '../../scorer/genre.ts';
import { getAnalysisVersion } from '../../scorer/version.ts';
import { readCorpus, readPrompts, UNSEEN_PROMPTS, type CorpusEssay, type CorpusPrompt } from '../training/corpora.ts';
import { openCachedEncoder } from '../training/encoding-cache.ts';

export interface Directories {
  corpora: string;
  cache: string;
}

export interface ScoredEssay extends CorpusEssay {
  featureBlob: Uint8Array;
}

/** A corpus prompt as an assignment that has been marked in full. */
export interface ScoredPrompt {
  id: string;
  genre: Genre;
  prompts: string[];
  sources: string[];
  /** The points allowed for `overall` and for each trait. */
  scales: Record<string, number[]>;
  essays: ScoredEssay[];
}

/** Only essays that the reader did not train on. */
export const COLLECTIONS = {
  asap: (corpora: string): CorpusEssay[] => readCorpus(corpora, 'asap'),
  ellipse: (corpora: string): CorpusEssay[] => readCorpus(corpora, 'ellipse').filter(({ split }) => split !== 'train'),
  persuade: (corpora: string): CorpusEssay[] =>
    readCorpus(corpora, 'persuade').filter(
      ({ prompt, scores }) => UNSEEN_PROMPTS.includes(prompt) && scores.overall !== undefined,
    ),
};
export type Collection = keyof typeof COLLECTIONS;

export const GENRES_BY_CORPUS_NAME: Record<string, Genre> = {
  persuasive: 'argumentative',
  'source-dependent': 'source-based',
  narrative: 'narrative',
};

export async function openCachedAnalyser(cache: string, reader = SHIPPED_WEIGHTS): Promise<Analyse> {
  return openAnalyser(await openReader(reader, await openCachedEncoder(reader, cache)));
}

/** `collection` names the cache file, so it must identify `essays`. */
export async function loadEssayFeatures(
  essays: CorpusEssay[],
  collection: string,
  cache: string,
): Promise<Uint8Array[]> {
  const path = join(cache, `features-${collection}-${getAnalysisVersion()}`);
  if (existsSync(path)) return deserialize(readFileSync(path)) as Uint8Array[];
  const analyse = await openCachedAnalyser(cache);
  const featureBlobs: Uint8Array[] = [];
  for (const { text } of essays) {
    if (featureBlobs.push((await analyse(text)).featureBlob) % 2000 === 0)
      console.error(`read ${featureBlobs.length} of ${essays.length}`);
  }
  writeFileSync(path, serialize(featureBlobs));
  return featureBlobs;
}

export function listScalePoints(scales: CorpusPrompt['scales']): ScoredPrompt['scales'] {
  return Object.fromEntries(
    Object.entries(scales).map(([name, { min, max, step }]) => [
      name,
      Array.from({ length: (max - min) / step + 1 }, (_, index) => min + index * step),
    ]),
  );
}

export async function loadScoredPrompts(
  { corpora, cache }: Directories,
  collection: Collection,
): Promise<ScoredPrompt[]> {
  const essays = COLLECTIONS[collection](corpora);
  const featureBlobs = await loadEssayFeatures(essays, collection, cache);
  const byPrompt = Map.groupBy(
    essays.map((essay, index) => ({ ...essay, featureBlob: featureBlobs[index] })),
    ({ prompt }) => prompt,
  );
  return readPrompts(corpora)
    .filter(({ id }) => byPrompt.has(id))
    .map(({ id, genre, task, source, scales }) => ({
      id,
      genre: GENRES_BY_CORPUS_NAME[genre],
      prompts: task ? [task] : [],
      sources: source ? [source] : [],
      scales: listScalePoints(scales),
      essays: byPrompt.get(id)!,
    }));
}
