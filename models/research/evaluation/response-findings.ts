// The responses corpus with its key point findings, cached on disk.
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { getKeyPointVersion } from '../../checks/key-point-version.ts';
import { findKeyPoints } from '../../checks/key-points.ts';
import { createRandom, shuffle } from '../../math/random.ts';
import type { Finding } from '../../scorer/measure.ts';
import { readLines, type CorpusEssay, type CorpusPrompt } from '../training/corpora.ts';
import type { Directories } from './scored-prompts.ts';

/** The size of the fixed random sample of each prompt and split. */
export const RESPONSES_PER_PROMPT = 240;

export interface ResponsePrompt<Response = CorpusEssay> {
  /** `sas-…` for ASAP-SAS, `summary-…` for the summaries. */
  id: string;
  prompts: string[];
  sources: string[];
  keyPoints: string[];
  scales: CorpusPrompt['scales'];
  responses: Response[];
}

export interface ResponseWithFindings extends CorpusEssay {
  /** In the order of the prompt's `keyPoints`. */
  findings: Finding[];
}

export function readResponsePrompts(corpora: string, split: 'dev' | 'test'): ResponsePrompt[] {
  const responses = readLines(join(corpora, 'responses.jsonl.gz')).map((line) => JSON.parse(line) as CorpusEssay);
  const prompts = JSON.parse(readFileSync(join(corpora, 'response-prompts.json'), 'utf8')) as (CorpusPrompt & {
    task: string;
    keyPoints: string[];
  })[];
  return prompts.map(({ id, task, source, keyPoints, scales }) => ({
    id,
    prompts: [task],
    sources: source ? [source] : [],
    keyPoints,
    scales,
    responses: shuffle(
      responses.filter((response) => response.prompt === id && response.split === split),
      createRandom(1),
    ).slice(0, RESPONSES_PER_PROMPT),
  }));
}

export async function loadResponseFindings(
  { corpora, cache }: Directories,
  split: 'dev' | 'test',
): Promise<ResponsePrompt<ResponseWithFindings>[]> {
  mkdirSync(cache, { recursive: true });
  const result: ResponsePrompt<ResponseWithFindings>[] = [];
  for (const prompt of readResponsePrompts(corpora, split)) {
    const { id, prompts, sources, keyPoints, responses } = prompt;
    const path = join(cache, `key-points-${id}-${split}-${responses.length}-${getKeyPointVersion()}.json`);
    if (!existsSync(path)) {
      const computed: Finding[][] = [];
      for (const { text } of responses) computed.push(await findKeyPoints({ text, prompts, sources }, keyPoints));
      writeFileSync(`${path}.${process.pid}`, JSON.stringify(computed));
      renameSync(`${path}.${process.pid}`, path);
    }
    const findings = JSON.parse(readFileSync(path, 'utf8')) as Finding[][];
    result.push({
      ...prompt,
      responses: responses.map((response, index) => ({ ...response, findings: findings[index] })),
    });
  }
  return result;
}
