// Answers with a label for each key point. key-point-answers.txt is model-written and model-labelled. There,
// `# SPLIT: task` starts a task, `* text` is a key point, and `LABELS kind: text` is an answer with one label for each
// key point: `+` made, `x` contradicted, `.` absent.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { MATCHER_LABELS, type MatcherLabel } from '../../checks/matcher-network.ts';
import { createRandom } from '../../math/random.ts';
import { readQuestions, samplePairs } from './matcher-pairs.ts';

const ANSWERS_FILE = join(import.meta.dirname, 'key-point-answers.txt');
/** In the order of MATCHER_LABELS. */
const LABEL_SYMBOLS = '+x.';
const ANSWERS_PER_QUESTION = 20;

export interface LabelledAnswer {
  text: string;
  prompts: string[];
  keyPoints: string[];
  labels: MatcherLabel[];
}

export function readWrittenAnswers(split: 'dev' | 'test'): LabelledAnswer[] {
  return readFileSync(ANSWERS_FILE, 'utf8')
    .split(/^# /m)
    .filter((section) => section.startsWith(split))
    .flatMap((section) => {
      const [heading, ...lines] = section.trim().split(/\r?\n/);
      const prompts = [heading.slice(`${split}: `.length)];
      const keyPoints = lines.filter((line) => line.startsWith('* ')).map((line) => line.slice(2));
      return lines.slice(keyPoints.length).map((line) => {
        const [, symbols, text] = /^(\S+) \w+: (.*)$/.exec(line)!;
        const labels = [...symbols].map((symbol) => MATCHER_LABELS[LABEL_SYMBOLS.indexOf(symbol)]);
        return { text: text.replaceAll('\\n', '\n'), prompts, keyPoints, labels };
      });
    });
}

/** A fixed sample of the short-answers corpus, with the reference answer as the only key point. */
export function listShortAnswers(corpora: string, split: 'dev' | 'test'): LabelledAnswer[] {
  return readQuestions(corpora, split).flatMap((question) =>
    samplePairs([question], ANSWERS_PER_QUESTION, createRandom(1)).map(({ statement, passage, label }) => ({
      text: passage,
      prompts: [question.question],
      keyPoints: [statement],
      labels: [label],
    })),
  );
}
