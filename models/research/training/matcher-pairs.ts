// The matcher's labelled pairs from the short-answers corpus (SemEval-2013 Task 7).
import { join } from 'node:path';
import type { MatcherLabel } from '../../checks/matcher-network.ts';
import { shuffle, type Random } from '../../math/random.ts';
import { getStem, isTopicWord } from '../../text/stems.ts';
import { tokenize } from '../../text/tokens.ts';
import { readLines } from './corpora.ts';

export interface LabelledPair {
  statement: string;
  passage: string;
  label: MatcherLabel;
}

export interface ShortAnswerQuestion {
  id: string;
  split: 'train' | 'dev' | 'test';
  question: string;
  references: string[];
  answers: { text: string; label: MatcherLabel }[];
}

export function readQuestions(corpora: string, split: ShortAnswerQuestion['split']): ShortAnswerQuestion[] {
  return readLines(join(corpora, 'short-answers.jsonl.gz'))
    .map((line) => JSON.parse(line) as ShortAnswerQuestion)
    .filter((question) => question.split === split);
}

/** The reference with the largest fraction of its stems in `answer`. */
function selectReference(references: string[], answer: string): string {
  const listStems = (text: string): string[] =>
    tokenize(text)
      .filter(isTopicWord)
      .map(({ form }) => getStem(form));
  const answerStems = new Set(listStems(answer));
  const overlaps = references
    .map(listStems)
    .map((stems) => stems.filter((stem) => answerStems.has(stem)).length / Math.max(1, stems.length));
  return references[overlaps.indexOf(Math.max(...overlaps))];
}

/** At most `answerLimit` random answers to each question. */
export function samplePairs(questions: ShortAnswerQuestion[], answerLimit: number, random: Random): LabelledPair[] {
  return questions.flatMap(({ references, answers }) =>
    shuffle(answers, random)
      .slice(0, answerLimit)
      .map(({ text, label }) => ({ statement: selectReference(references, text), passage: text, label })),
  );
}

export function pickItem<T>(items: readonly T[], random: Random): T {
  return items[Math.floor(random() * items.length)];
}
