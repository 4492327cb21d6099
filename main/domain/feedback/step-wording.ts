// What a student can do about each skill. The advice follows from a score, and claims nothing that a finding could get wrong.
import type { Genre } from '../../../models/scorer/genre.ts';
import type { QuotableText, Sentence } from './quotable-text.ts';
import type { Skill } from './skills.ts';
import * as cues from './text-cues.ts';

/** A sentence to work on, and the words that introduce it. */
type Target = [instruction: string, sentence: Sentence | undefined];

interface StepWording {
  advice: string | ((genre: Genre) => string);
  /** The first target that has a sentence is used. */
  listTargets?: (text: QuotableText) => Target[];
}

const MIN_LONG_SENTENCE_WORDS = 35;
/** The number of characters after a sentence in which an explanation of it is looked for. */
const EXPLANATION_DISTANCE = 120;

const isAboutText = (genre: Genre): boolean => genre === 'source-based' || genre === 'literary-analysis';
const isOwnWording = ({ text }: Sentence): boolean => !cues.QUOTATION_MARK.test(text);
const findLongest = (text: QuotableText): Sentence | undefined =>
  text.findBestSentence((sentence) => Number(isOwnWording(sentence)) * sentence.wordCount);
const findShortest = (text: QuotableText): Sentence | undefined =>
  text.findBestSentence((sentence) => Number(isOwnWording(sentence) && /\.$/.test(sentence.text)) / sentence.wordCount);
const findMiddle = ({ sentences }: QuotableText): Sentence | undefined => sentences[Math.floor(sentences.length / 2)];

/** A quotation or a piece of evidence with no sign of an explanation in it or after it. */
function findUnexplained(text: QuotableText): Sentence | undefined {
  const evidence = text.listSpans('Evidence').flatMap((span) => text.listSentencesIn(span).slice(-1));
  const quotations = text.sentences.filter((sentence) => cues.QUOTATION.test(sentence.text));
  return [...quotations, ...evidence].find((sentence) => {
    const following = text.getTextAfter(sentence, EXPLANATION_DISTANCE);
    return (
      !cues.EXPLANATION.test(sentence.text + following) &&
      !/^\W*th(?:is|at)\b/i.test(following) &&
      !/\?$/.test(sentence.text)
    );
  });
}

const findUncitedQuotation = (text: QuotableText): Sentence | undefined =>
  text.findBestSentence((each) =>
    Number(cues.QUOTATION.test(each.text) && !`${each.text}${text.getTextAfter(each, 2)}`.includes('(')),
  );

function targetWord(text: QuotableText, pattern: RegExp, describe: (word: string) => string): Target {
  const sentence = text.findBestSentence((each) => Number(isOwnWording(each) && pattern.test(each.text)));
  const match = sentence && pattern.exec(sentence.text)!;
  return [describe(`“${match?.at(-1)}”`), sentence];
}

function listSentenceTargets(text: QuotableText): Target[] {
  const long = text.sentences.find(
    (sentence) => sentence.wordCount >= MIN_LONG_SENTENCE_WORDS && isOwnWording(sentence),
  );
  return [
    ['Read this long one aloud, and start a new sentence where the idea changes', long],
    [
      'Try joining this one to the sentence beside it, with a word like “because”, “although” or “when”',
      findShortest(text),
    ],
  ];
}

const listProofreadingTargets = (text: QuotableText): Target[] => [
  ['Start with this one', text.findBestSentence(({ errorCount }) => errorCount) ?? findLongest(text)],
];

/** A reason that no evidence follows, or else any reason. */
function findUnsupported(text: QuotableText): Sentence | undefined {
  const claim = text.listSpans('Claim').find((span) => text.findNextSpan(span)?.type !== 'Evidence');
  return (
    (claim && text.listSentencesIn(claim).at(0)) ?? text.findSpanSentence('Claim', 'Position') ?? text.sentences.at(0)
  );
}

function listParagraphTargets(text: QuotableText): Target[] {
  const openings = text.sentences.filter(({ opensParagraph }) => opensParagraph);
  const turn = text.sentences.slice(2).find((each) => !each.opensParagraph && cues.NEW_POINT.test(each.text));
  return [
    ['Try starting a new paragraph here', turn],
    ['Check that the rest of this paragraph sticks to its first sentence', openings.at(-2)],
    ['Decide which idea this sentence belongs with, and check that it sits there', findMiddle(text)],
  ];
}

const STEP_WORDING: Record<Skill, StepWording> = {
  Lead: {
    advice: 'Open with a surprising fact, a question or a short scene that leads to your point.',
    listTargets: ({ sentences }) => [['Try a new version of this sentence', sentences[0]]],
  },
  Position: {
    advice: 'Make sure that one sentence near the start gives both your main point and your biggest reason for it.',
    listTargets: (text) => [['You could build it from this', text.findSpanSentence('Position')]],
  },
  Claim: {
    advice: 'Start each middle paragraph with one clear point that backs up your main idea.',
    listTargets: (text) => [['Make the point as clear as you can here', text.findSpanSentence('Claim')]],
  },
  Evidence: {
    advice: (genre) =>
      `Back up each point with ${isAboutText(genre) ? 'an exact detail or a short quotation from the text' : 'a specific example, fact or quotation'}.`,
    listTargets: (text) => [['Find one more to go with this', findUnsupported(text)]],
  },
  Counterclaim: {
    advice: 'Give the best reason someone could have to disagree with you, then explain why you are still right.',
    listTargets: (text) => [['Think about who would argue with this', text.findSpanSentence('Position', 'Claim')]],
  },
  Rebuttal: {
    advice: 'When you give the other side’s view, explain why it is wrong, with a fact or an example.',
    listTargets: (text) => [['Start from this sentence', text.findSpanSentence('Counterclaim')]],
  },
  'Concluding Statement': {
    advice: 'End by saying what your points add up to, and why that matters to your reader.',
    listTargets: (text) => [['Build on this sentence', text.findSpanSentence('Concluding Statement')]],
  },
  explanation: {
    advice: 'Tell your reader what each detail proves.',
    listTargets: (text) => [
      ['After this sentence, add one that begins “This shows that”', findUnexplained(text)],
      ['Ask yourself “Why does this matter?” here, and write down the answer', findMiddle(text)],
    ],
  },
  focus: {
    advice: 'Read the task again, and make every sentence help to answer it.',
    listTargets: (text) => [['Add a few words that link this one to the question', findMiddle(text)]],
  },
  coverage: {
    advice:
      'List the most important points that the task asks about, and tick each one off as you find it in your answer.',
    listTargets: (text) => [['Then add one more exact detail to this sentence', findShortest(text)]],
  },
  'own-words': {
    advice: 'Read the source, cover it up, and then write the idea the way you would say it.',
    listTargets: (text) => [['Try it with this sentence', findLongest(text)]],
  },
  quotations: {
    advice: 'For each quotation, say who is speaking, keep only the words you need, and explain what they show.',
    listTargets: (text) => [
      ['Start with this one', text.findBestSentence((each) => Number(cues.QUOTATION.test(each.text)))],
    ],
  },
  citations: {
    advice: 'Each time you use someone else’s words or facts, show your reader exactly where they came from.',
    listTargets: (text) => [['Check this one first', findUncitedQuotation(text)]],
  },
  paragraphs: {
    advice: 'Give each idea a paragraph of its own, and put the paragraphs in the order that is easiest to follow.',
    listTargets: listParagraphTargets,
  },
  transitions: {
    advice: (genre) =>
      genre === 'narrative'
        ? 'Show when each event happens, with words like “later”, “meanwhile” or “the next morning”.'
        : 'Show how each idea links to the one before, with words like “however”, “for example” or “as a result”.',
    listTargets(text) {
      const unlinked = text.sentences
        .slice(1)
        .filter((each) => !cues.LINKING_OPENING.test(each.text) && !cues.TRANSITION.test(each.text));
      return [
        [
          'Try it at the start of this sentence',
          unlinked.find((each) => each.opensParagraph) ?? unlinked[Math.floor(unlinked.length / 2)],
        ],
      ];
    },
  },
  words: {
    advice: 'Choose words that say exactly what you mean.',
    listTargets: (text) => [
      targetWord(text, cues.VAGUE_WORD, (word) => `Find something more exact than ${word} here`),
      ['Pick one plain word in this sentence, and swap it for a sharper one', findMiddle(text)],
    ],
  },
  formality: {
    advice: 'Write as you would for an adult you have never met.',
    listTargets: (text) => [
      targetWord(text, cues.CASUAL_WORD, (word) => `Find something more formal than ${word} here`),
    ],
  },
  sentences: {
    advice: 'Mix short and long sentences, and make each one easy to read.',
    listTargets: listSentenceTargets,
  },
  grammar: {
    advice:
      'Read each sentence aloud. Check that no word is missing, and that each verb fits its subject and its time.',
    listTargets: listProofreadingTargets,
  },
  spelling: {
    advice: 'Read each sentence slowly, word by word, and look up any spelling that you are not sure of.',
    listTargets: listProofreadingTargets,
  },
  conventions: {
    advice: 'Read each sentence aloud, slowly, and check its spelling, capital letters and punctuation.',
    listTargets: listProofreadingTargets,
  },
  detail: {
    advice: 'Slow down at the moments that matter, and show what you could see, hear or feel.',
    listTargets: (text) => [
      targetWord(text, cues.NAMED_FEELING, (word) => `Show what being ${word} looked like here`),
      ['Add two details to this moment', findMiddle(text)],
    ],
  },
  dialogue: {
    advice: 'Let your characters’ exact words show what they want or how they feel.',
    listTargets: (text) => [
      [
        'Try it at this moment',
        text.findBestSentence((each) => Number(cues.SPEECH.test(each.text))) ?? findMiddle(text),
      ],
    ],
  },
  character: {
    advice: 'Show what your main character is like through what they do, say and think.',
    listTargets: (text) => [['Add an action or a thought here', findMiddle(text)]],
  },
  plot: {
    advice: 'Pick the moment when things change, and make each event lead up to it.',
    listTargets: (text) => [['Ask yourself how this leads to what happens next, and show it', findMiddle(text)]],
  },
  'story-opening': {
    advice: 'Begin in the middle of a moment, with an action, a sound or someone speaking.',
    listTargets: ({ sentences }) => [['Try a new version of this sentence', sentences[0]]],
  },
  'story-ending': {
    advice: 'End by showing what has changed, or what the events meant.',
    listTargets: ({ sentences }) => [['Build on this sentence', sentences.at(-1)]],
  },
  reflection: {
    advice: 'Tell your reader what you understand now that you did not understand before these events.',
    listTargets: ({ sentences }) => [['Build on this sentence', sentences.at(-1)]],
  },
  voice: {
    advice: 'Let your reader hear the person who is telling the story.',
    listTargets: (text) => [['Add what they were thinking at this moment', findMiddle(text)]],
  },
};

export function getAdvice(skill: Skill, genre: Genre): string {
  const { advice } = STEP_WORDING[skill];
  return typeof advice === 'string' ? advice : advice(genre);
}

/** The advice for `skill`, with a sentence of `text` to apply it to if there is one. */
export function describeStep(skill: Skill, genre: Genre, text: QuotableText): string {
  const [instruction, sentence] = STEP_WORDING[skill].listTargets?.(text).find(([, each]) => each) ?? [];
  return getAdvice(skill, genre) + (sentence ? ` ${instruction}: ${text.quote(sentence)}` : '');
}
