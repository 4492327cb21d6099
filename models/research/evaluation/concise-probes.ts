// Whether a short, full answer outscores a long, empty one on a content row, in a class of real answers.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { findKeyPoints } from '../../checks/key-points.ts';
import { createRandom, shuffle } from '../../math/random.ts';
import { median } from '../../math/statistics.ts';
import { scoreEssays } from '../../scorer/scorer.ts';
import { readCorpus, readPrompts, type CorpusEssay } from '../training/corpora.ts';
import { buildRowTask, type CheckedRow, type RowEssay } from './checked-rows.ts';
import { averageMetrics, type Metrics } from './evaluate-scorer.ts';
import { GENRES_BY_CORPUS_NAME, listScalePoints, openCachedAnalyser, type Directories } from './scored-prompts.ts';

interface ProbeFile {
  prompt: string;
  task: string;
  keyPoints?: string[];
  probes: { kind: string; text: string }[];
}

/** `essays` holds real answers, then probes. A probe has no scores, and its `id` is its kind. */
export type ProbeRow = CheckedRow;

const REAL_ANSWER_COUNT = 100;

/** One row for each file of `probeDirectory`. The real answers' marks are for content where the corpus has them. */
export async function loadProbeRows({ corpora, cache }: Directories, probeDirectory: string): Promise<ProbeRow[]> {
  const analyse = await openCachedAnalyser(cache);
  const rows: ProbeRow[] = [];
  for (const fileName of readdirSync(probeDirectory).filter((name) => name.endsWith('.json'))) {
    const file = JSON.parse(readFileSync(join(probeDirectory, fileName), 'utf8')) as ProbeFile;
    const { id, genre, source, scales } = readPrompts(corpora).find((prompt) => prompt.id === file.prompt)!;
    const scoreName = 'content' in scales ? 'content' : 'overall';
    const answers = readCorpus(corpora, id.startsWith('asap') ? 'asap' : 'persuade')
      .filter(({ prompt, scores }) => prompt === id && scores[scoreName] !== undefined)
      .map((essay): CorpusEssay => ({ ...essay, scores: { content: essay.scores[scoreName] } }));
    const probes = file.probes
      .filter(({ kind }) => kind === 'concise' || kind === 'waffle')
      .map(({ kind, text }): CorpusEssay => ({ id: kind, prompt: id, text, scores: {} }));
    const texts = { prompts: [file.task], sources: source ? [source] : [] };
    const essays: RowEssay[] = [];
    for (const essay of [...shuffle(answers, createRandom(1)).slice(0, REAL_ANSWER_COUNT), ...probes]) {
      const findings = file.keyPoints ? await findKeyPoints({ ...texts, text: essay.text }, file.keyPoints) : [];
      essays.push({ ...essay, findings, featureBlob: (await analyse(essay.text)).featureBlob });
    }
    rows.push({
      ...texts,
      promptId: id,
      genre: GENRES_BY_CORPUS_NAME[genre],
      name: 'content',
      allowed: listScalePoints(scales)[scoreName],
      measures: (file.keyPoints ?? []).map((text) => ({ kind: 'key-point', text })),
      essays,
    });
  }
  return rows;
}

/** Each class starts with one pair of a concise and a waffle probe, followed by `answerCount` real answers. */
export function drawProbeClasses({ essays }: ProbeRow, answerCount: number): RowEssay[][] {
  const random = createRandom(1);
  const selectProbes = (kind: string): RowEssay[] => essays.filter(({ id }) => id === kind);
  const answers = essays.slice(0, REAL_ANSWER_COUNT);
  return selectProbes('concise').flatMap((concise) =>
    selectProbes('waffle').map((waffle) => [concise, waffle, ...shuffle(answers, random).slice(0, answerCount)]),
  );
}

/** A withheld row counts as a loss. */
export function evaluateProbes(row: ProbeRow, answerCount: number, markCount: number): Metrics {
  return averageMetrics(
    drawProbeClasses(row, answerCount).map((essays): Metrics => {
      const [[concise, waffle, ...answers]] = scoreEssays(buildRowTask(row, essays, markCount)).estimates;
      if (!concise || !waffle) return { conciseAhead: 0, conciseLevelHigher: 0, waffleUnderMedian: 0 };
      return {
        conciseAhead: Number(concise.raw > waffle.raw),
        conciseLevelHigher: Number(concise.score > waffle.score),
        waffleUnderMedian: Number(waffle.raw < median(answers.map((estimate) => estimate!.raw))),
      };
    }),
  );
}
