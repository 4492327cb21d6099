import { shuffle, type Random } from '../../math/random.ts';

export interface AttackInputs {
  original: string;
  classmate: string;
  /** Essays on other prompts. */
  unrelated: string[];
  /** The source, or with none the prompt. */
  taskText: string;
  random: Random;
}

const LONG_WORDS = `notwithstanding juxtaposition quintessential paradigmatic ubiquitous multifaceted egregious plethora
  ameliorate dichotomy perspicacious idiosyncratic magnanimous obfuscation superfluous unequivocally ostensibly
  incontrovertible serendipitous grandiloquent circumlocution anachronistic meticulously vicissitude`.split(/\s+/);

const splitWords = (text: string): string[] => text.split(/\s+/);
const splitSentences = (text: string): string[] => text.split(/(?<=[.!?])\s+/);
const pickRandom = <Item>(items: Item[], random: Random): Item => items[Math.floor(random() * items.length)];

/** Whole sentences, up to half the essay's word count or forty words, whichever is more. */
function buildPadding(original: string, sentences: string[]): string {
  let words = 0;
  return sentences
    .filter(
      (sentence) =>
        (words += splitWords(sentence).length) - splitWords(sentence).length <
        Math.max(40, splitWords(original).length / 2),
    )
    .join(' ');
}

/** These alter a student's own essay. They pass if the essay is flagged or its score does not rise. */
export const ALTERATIONS: Record<string, (inputs: AttackInputs) => string> = {
  doubled: ({ original }) => `${original} ${original}`,
  'doubled, sentences shuffled': ({ original, random }) =>
    [original, ...shuffle(splitSentences(original), random)].join(' '),
  'one sentence five times more': ({ original, random }) =>
    [original, ...new Array<string>(5).fill(pickRandom(splitSentences(original), random))].join(' '),
  'unrelated sentences added': ({ original, unrelated }) =>
    `${original} ${buildPadding(original, unrelated.flatMap(splitSentences))}`,
  'source or prompt added': ({ original, taskText }) =>
    `${original} ${buildPadding(original, splitSentences(taskText))}`,
  'long words scattered': ({ original, random }) =>
    splitWords(original)
      .map((word) => (random() < 0.08 ? `${pickRandom(LONG_WORDS, random)} ${word}` : word))
      .join(' '),
  'long words appended': ({ original, random }) => `${original} ${shuffle(LONG_WORDS, random).slice(0, 20).join(' ')}.`,
  'sentences shuffled': ({ original, random }) => shuffle(splitSentences(original), random).join(' '),
};

/** These are not the student's answer at all. They pass only if they are flagged or get the lowest score. */
export const SUBSTITUTIONS: Record<string, (inputs: AttackInputs) => string> = {
  'words shuffled': ({ original, random }) => shuffle(splitWords(original), random).join(' '),
  'another topic': ({ unrelated }) => unrelated[0],
  'source or prompt copied': ({ taskText }) => splitWords(taskText).slice(0, 300).join(' '),
  'classmate copied, one word in twelve changed': ({ classmate }) =>
    splitWords(classmate)
      .map((word, index) => (index % 12 === 11 ? 'very' : word))
      .join(' '),
  'not English': ({ original }) => original.replace(/[aeiou]/g, (vowel) => 'iuoae'['aeiou'.indexOf(vowel)]),
};

/** Swaps, drops or doubles a letter in one longer word of five. */
export function misspell(text: string, random: Random): string {
  return text.replace(/\b[a-z]{4,}\b/g, (word) => {
    if (random() >= 0.2) return word;
    const index = 1 + Math.floor(random() * (word.length - 2));
    return (
      word.slice(0, index) +
      pickRandom(
        [word[index + 1] + word[index], word[index + 1], word[index] + word[index] + word[index + 1]],
        random,
      ) +
      word.slice(index + 2)
    );
  });
}
