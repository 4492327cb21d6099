import { LANGUAGE_SCALE, LANGUAGE_TRAITS } from '../../reader/reading.ts';
import { mean } from '../../math/statistics.ts';
import { readCorpus, UNSEEN_PROMPTS, type CorpusEssay } from './corpora.ts';
import type { CorpusSpan } from '../../reader/labels.ts';

/** A training essay. PERSUADE gives its spans and holistic score, ELLIPSE its language traits; some are in both. */
export interface Example {
  id: string;
  prompt: string;
  text: string;
  spans?: CorpusSpan[];
  /** In the order of QUALITIES. */
  quality: (number | undefined)[];
}

const MIN_PHONE_MENTIONS = 3;

/** ELLIPSE shares the topic of one unseen prompt. Two thirds of its essays have no `topic`, so their text decides. */
function isOnUnseenTopic({ topic, text }: CorpusEssay): boolean {
  return topic ? /cell phones/i.test(topic) : (text.match(/phone/gi)?.length ?? 0) >= MIN_PHONE_MENTIONS;
}

export function loadTrainingExamples(corpora: string): Example[] {
  const persuade = readCorpus(corpora, 'persuade');
  const unseen = new Set(persuade.filter(({ prompt }) => UNSEEN_PROMPTS.includes(prompt)).map(({ id }) => id));
  const usable = persuade.filter(({ id, split }) => split === 'train' && !unseen.has(id));
  const examples = new Map<string, Example>();
  for (const [prompt, essays] of Map.groupBy(usable, (essay) => essay.prompt)) {
    const centre = mean(essays.flatMap(({ scores }) => scores.overall ?? []));
    for (const { id, text, spans, scores } of essays) {
      const holistic = scores.overall === undefined ? undefined : scores.overall - centre;
      examples.set(id, { id, prompt, text, spans, quality: [...LANGUAGE_TRAITS.map(() => undefined), holistic] });
    }
  }
  for (const essay of readCorpus(corpora, 'ellipse')) {
    const { id, prompt, text, scores, split } = essay;
    if (split !== 'train' || unseen.has(id) || isOnUnseenTopic(essay)) continue;
    const example = examples.get(id) ?? { id, prompt, text, quality: [] };
    LANGUAGE_TRAITS.forEach((trait, index) => {
      example.quality[index] = (scores[trait]! - LANGUAGE_SCALE.mean) / LANGUAGE_SCALE.spread;
    });
    examples.set(id, example);
  }
  return [...examples.values()];
}

/** The essays that a fold's head does not train on. Folds count from zero. */
export function getFoldExamples(examples: Example[], fold: number, foldCount: number): Example[] {
  return examples.filter((_, index) => index % foldCount === fold);
}
