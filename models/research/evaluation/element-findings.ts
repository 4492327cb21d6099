// PERSUADE essays that the reader did not train on, with their true spans, stored analysis and element findings.
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import type { HighlightedResponse } from '../../checks/element-inputs.ts';
import { findElement } from '../../checks/elements.ts';
import { createRandom, shuffle } from '../../math/random.ts';
import { SPAN_TYPES, type Presence, type Span, type SpanType } from '../../reader/reading.ts';
import { openAnalyser, type EssayAnalysis } from '../../scorer/analyse.ts';
import type { Finding } from '../../scorer/measure.ts';
import { getAnalysisVersion } from '../../scorer/version.ts';
import { readPersuadeSplit, UNSEEN_PROMPTS, type CorpusEssay } from '../training/corpora.ts';
import type { Directories } from './scored-prompts.ts';

/** `dev` is the whole dev split of the eleven seen prompts. `unseen` is a seeded sample of each of the other two. */
export type ElementSplit = 'dev' | 'unseen';

const UNSEEN_ESSAYS_PER_PROMPT = 300;

interface CachedAnalysis extends EssayAnalysis {
  readerPresence: Presence;
}

/** `spans` holds the corpus's true spans. */
export interface AnalysedEssay extends CorpusEssay {
  featureBlob: Uint8Array;
  readerSpans: Span[];
  readerPresence: Presence;
}

export interface ElementEssay extends AnalysedEssay {
  findings: Record<SpanType, Finding>;
}

function selectEssays(corpora: string, split: ElementSplit): CorpusEssay[] {
  const essays = readPersuadeSplit(corpora, split);
  if (split === 'dev') return essays;
  const shuffled = shuffle(essays, createRandom(1));
  return UNSEEN_PROMPTS.flatMap((id) =>
    shuffled.filter(({ prompt }) => prompt === id).slice(0, UNSEEN_ESSAYS_PER_PROMPT),
  );
}

async function loadAnalyses(essays: CorpusEssay[], split: ElementSplit, cache: string): Promise<CachedAnalysis[]> {
  const path = join(cache, `elements-${split}-${getAnalysisVersion()}`);
  if (existsSync(path)) return deserialize(readFileSync(path)) as CachedAnalysis[];
  const analyse = await openAnalyser();
  const analyses: CachedAnalysis[] = [];
  for (const { text } of essays) {
    const { spans, featureBlob, presence } = await analyse(text);
    analyses.push({ spans, featureBlob, readerPresence: presence! });
  }
  mkdirSync(cache, { recursive: true });
  writeFileSync(`${path}.${process.pid}`, serialize(analyses));
  renameSync(`${path}.${process.pid}`, path);
  return analyses;
}

/** As `loadElementEssays`, without the findings, which need the fitted weights. */
export async function loadAnalysedEssays(
  { corpora, cache }: Directories,
  split: ElementSplit,
): Promise<AnalysedEssay[]> {
  const essays = selectEssays(corpora, split);
  const analyses = await loadAnalyses(essays, split, cache);
  return essays.map((essay, index) => {
    const { spans, featureBlob, readerPresence } = analyses[index];
    return { ...essay, featureBlob, readerSpans: spans, readerPresence };
  });
}

/** The essay as the app has it if no presence is stored. */
export function toHighlightedResponse({ text, readerSpans }: AnalysedEssay): HighlightedResponse {
  return { text, spans: readerSpans };
}

/** Only the reader's analysis is cached, so the findings always follow the current weights. */
export async function loadElementEssays(directories: Directories, split: ElementSplit): Promise<ElementEssay[]> {
  return (await loadAnalysedEssays(directories, split)).map((essay) => {
    const response = { ...toHighlightedResponse(essay), presence: essay.readerPresence };
    const findings = Object.fromEntries(SPAN_TYPES.map((type) => [type, findElement(response, type)]));
    return { ...essay, findings: findings as ElementEssay['findings'] };
  });
}
