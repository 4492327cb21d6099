import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import type { CorpusSpan } from '../../reader/labels.ts';
import type { SpanType } from '../../reader/reading.ts';

export interface CorpusEssay {
  id: string;
  prompt: string;
  text: string;
  scores: Record<string, number | undefined>;
  spans?: CorpusSpan[];
  split?: 'train' | 'dev' | 'test';
  topic?: string;
  groups?: Record<string, string | boolean>;
  testFold?: number;
  devFold?: number;
}

export function hasSpanType({ spans = [] }: CorpusEssay, type: SpanType): boolean {
  return spans.some((span) => span.type === type);
}

export interface CorpusPrompt {
  id: string;
  genre: string;
  task?: string;
  source?: string | null;
  scales: Record<string, { min: number; max: number; step: number }>;
}

/** The reader never trains on these, so they show how it does on a teacher's own prompt. */
export const UNSEEN_PROMPTS = ['persuade-cell-phones-at-school', 'persuade-facial-action-coding-system'];

export function readLines(path: string): string[] {
  return gunzipSync(readFileSync(path)).toString('utf8').split('\n').filter(Boolean);
}

export function readCorpus(directory: string, name: 'asap' | 'ellipse' | 'persuade'): CorpusEssay[] {
  return readLines(join(directory, `${name}.jsonl.gz`)).map((line) => JSON.parse(line) as CorpusEssay);
}

export function readPrompts(directory: string): CorpusPrompt[] {
  return JSON.parse(readFileSync(join(directory, 'prompts.json'), 'utf8')) as CorpusPrompt[];
}

export type Split = 'dev' | 'test' | 'unseen';

/** A split of the eleven prompts that the reader trains on, or every essay on the two that it does not. */
export function readPersuadeSplit(directory: string, split: Split): CorpusEssay[] {
  return readCorpus(directory, 'persuade').filter(
    (essay) => (UNSEEN_PROMPTS.includes(essay.prompt) ? 'unseen' : essay.split) === split,
  );
}
