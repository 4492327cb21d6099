// The prompts and the sampled essays on which the flags are measured.
import { createRandom, shuffle } from '../../math/random.ts';
import { getShippedPriors } from '../../scorer/priors.ts';
import { readCorpus, readPrompts, UNSEEN_PROMPTS, type CorpusEssay } from '../training/corpora.ts';
import { selectPart, type Part, type Trial } from './evaluate-scorer.ts';
import { readResponsePrompts } from './response-findings.ts';
import {
  GENRES_BY_CORPUS_NAME,
  listScalePoints,
  loadEssayFeatures,
  loadScoredPrompts,
  type Directories,
  type ScoredPrompt,
} from './scored-prompts.ts';

export const FLAG_COLLECTIONS = ['asap', 'persuade', 'responses'] as const;
export type FlagCollection = (typeof FLAG_COLLECTIONS)[number];

const SAMPLE_SIZE = 240;

/** The corpus lacks PERSUADE's tasks, so these are paraphrases. The prompts that are not unseen are for tuning. */
const PERSUADE_TASKS: Record<string, string> = {
  'persuade-cell-phones-at-school': `Your principal is reconsidering the cell phone policy. Policy 1 allows students to
    bring phones to school and use them during lunch and other free time, as long as they are turned off during class.
    Policy 2 does not allow phones at school at all. Write a letter convincing your principal which policy is better.`,
  'persuade-facial-action-coding-system': `The article "Making Mona Lisa Smile" describes how the Facial Action Coding
    System lets computers identify human emotions. Using details from the article, write an essay arguing whether the use
    of this technology to read the emotional expressions of students in a classroom is valuable.`,
  'persuade-distance-learning': `Some schools offer distance learning, in which students attend classes from home, online
    or by video. Do you think that students would benefit from being able to attend classes from home? Take a position on
    this issue, and support it with reasons and examples.`,
  'persuade-driverless-cars': `The article "Driverless Cars Are Coming" presents both positive and negative aspects of
    driverless cars. Using details from the article, argue for or against the development of these cars. Make a claim,
    support it with evidence, and explain your reasoning.`,
};

async function loadSample(name: string, essays: CorpusEssay[], cache: string): Promise<ScoredPrompt['essays']> {
  const featureBlobs = await loadEssayFeatures(essays, `${name}-${essays.length}`, cache);
  return essays.map((essay, index) => ({ ...essay, featureBlob: featureBlobs[index] }));
}

async function loadPersuadePrompts({ corpora, cache }: Directories, part: Part): Promise<ScoredPrompt[]> {
  const essays = readCorpus(corpora, 'persuade').filter(
    ({ prompt, split, scores }) =>
      scores.overall !== undefined &&
      (UNSEEN_PROMPTS.includes(prompt) ? part === 'test' : part === 'dev' && split === 'dev'),
  );
  const result: ScoredPrompt[] = [];
  for (const { id, genre, scales } of readPrompts(corpora)) {
    const sample = shuffle(
      essays.filter(({ prompt }) => prompt === id),
      createRandom(1),
    ).slice(0, SAMPLE_SIZE);
    if (sample.length === 0 || !(id in PERSUADE_TASKS)) continue;
    result.push({
      id,
      genre: GENRES_BY_CORPUS_NAME[genre],
      prompts: [PERSUADE_TASKS[id].replace(/\s+/g, ' ')],
      sources: [],
      scales: listScalePoints(scales),
      essays: await loadSample(`${id}-${part}`, sample, cache),
    });
  }
  return result;
}

async function loadPrompts(directories: Directories, collection: FlagCollection, part: Part): Promise<ScoredPrompt[]> {
  if (collection === 'persuade') return loadPersuadePrompts(directories, part);
  if (collection === 'asap')
    return (await loadScoredPrompts(directories, 'asap')).map((prompt) => ({
      ...prompt,
      essays: shuffle(selectPart(prompt, part), createRandom(1)).slice(0, SAMPLE_SIZE),
    }));
  const result: ScoredPrompt[] = [];
  for (const { id, prompts, sources, scales, responses } of readResponsePrompts(directories.corpora, part)) {
    const essays = await loadSample(`${id}-${part}`, responses, directories.cache);
    result.push({ id, genre: 'source-based', prompts, sources, scales: listScalePoints(scales), essays });
  }
  return result;
}

/** Each prompt has a fixed random sample of the essays of `part`, and the shipped priors. */
export async function loadFlagTrials(
  directories: Directories,
  collection: FlagCollection,
  part: Part,
): Promise<Trial[]> {
  const prompts = await loadPrompts(directories, collection, part);
  return prompts.map((prompt) => ({ prompt, priors: getShippedPriors(prompt.genre) }));
}
