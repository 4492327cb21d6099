// Chooses anonymous examples from a class's essays. An excerpt that may identify someone is skipped, never edited.
import { ParsedResponse } from '../../models/checks/parsed-response.ts';
import { findOverlap, findPassageIndex, type Passage } from '../../models/checks/passages.ts';
import { createTraitFinder } from '../../models/comments/find-traits.ts';
import { listOwnErrors } from '../../models/comments/style-traits.ts';
import { getOverlapLength } from '../../models/comments/traits.ts';
import type { Genre } from '../../models/scorer/genre.ts';
import { createNameFinder } from '../../models/text/student-names.ts';
import { tokenize } from '../../models/text/tokens.ts';
import { countMatches } from '../../models/text/word-count.ts';
import type { Skill } from '../domain/feedback/skills.ts';
import { listExcerptScorers, type Excerpt } from '../domain/insight/example-scores.ts';
import type { Highlight } from '../domain/submissions/highlights.ts';

export interface ExampleText {
  essayId: number;
  /** An essay, or one answer of a worksheet. */
  text: string;
  spans: Highlight[];
  /** Where a check found it. */
  passages: Passage[];
}

export interface ExampleTask {
  genre: Genre;
  prompts: string[];
  sources: string[];
  studentNames: string[];
  /** Each side's texts are in order of preference. */
  topics: { skill: Skill | undefined; isAnswer: boolean; strong: ExampleText[]; weak: ExampleText[] }[];
}

type Side = 'strong' | 'weak';
type LocatedExcerpt = Excerpt & Passage;

/** The printed page has room for this much. */
export const MAX_EXAMPLE_LENGTH = 320;
const MIN_EXAMPLE_LENGTH = 50;
const MAX_SENTENCES = 3;
const MAX_SCANNED_SENTENCES = 300;
/** A name that this many writers use belongs to the subject, and not to one of them. */
const MIN_WRITERS_OF_NAME = 3;
/** An address, a student's number, or a line that introduces the writer. */
const IDENTIFIER = /@|\d{5}|\d{3}[-. ]\d{4}|\b(?:my name|call(?:s|ed)? me|sincerely)\b/i;

function listExcerpts(task: ExampleTask, { text, spans }: ExampleText): LocatedExcerpt[] {
  const { genre, prompts, sources } = task;
  const parsed = new ParsedResponse({
    text,
    spans,
    prompts,
    sources,
    referenceList: '',
    featureBlob: new Uint8Array(),
  });
  const { paragraphs, proseLines } = parsed.layout;
  const sentences = parsed.sentences.filter((sentence) => findOverlap(proseLines, sentence));
  const [errors, findTrait] = [listOwnErrors(parsed), createTraitFinder({ parsed, genre, spans, citationRules: [] })];
  return sentences.slice(0, MAX_SCANNED_SENTENCES).flatMap((first, index) => {
    const paragraphIndex = findPassageIndex(paragraphs, first.start);
    const paragraph = paragraphs.at(paragraphIndex);
    const isLastParagraph = paragraphIndex === paragraphs.length - 1;
    const section =
      paragraphs.length < 3 ? 'body' : paragraphIndex === 0 ? 'introduction' : isLastParagraph ? 'conclusion' : 'body';
    return sentences.slice(index, index + MAX_SENTENCES).flatMap(({ end }, offset): LocatedExcerpt[] => {
      const range = { start: first.start, end };
      const length = end - first.start;
      if (!paragraph || end > paragraph.end || length < MIN_EXAMPLE_LENGTH || length > MAX_EXAMPLE_LENGTH) return [];
      if (countMatches(parsed.getText(range), /["“”]/g) % 2 === 1) return [];
      const effectiveness = findOverlap(spans, range)?.effectiveness;
      return [
        {
          ...range,
          text: parsed.getText(range),
          sentenceCount: offset + 1,
          section,
          opensParagraph: first.start === paragraph.start && paragraphIndex > 0,
          opensEssay: index === 0,
          closesEssay: index + offset === sentences.length - 1,
          errorCount: errors.filter((error) => getOverlapLength(error, range) > 0).length,
          getSpanConfidence(type) {
            const span = spans.find(
              (each) => each.type === type && each.start >= first.start && each.start < first.end,
            );
            return span ? (span.confidence ?? 1) : 0;
          },
          effectiveness: Number(effectiveness === 'Effective') - Number(effectiveness === 'Ineffective'),
          hasTrait: (trait) => findTrait(trait).some(({ start }) => start >= first.start && start < first.end),
        },
      ];
    });
  });
}

function createAnonymityTest({ prompts, sources, studentNames, topics }: ExampleTask): (text: string) => boolean {
  const findNames = createNameFinder(studentNames);
  const taskText = [...prompts, ...sources].join('\n').toLowerCase();
  const byWriter = Map.groupBy(
    topics.flatMap(({ strong, weak }) => [...strong, ...weak]),
    ({ essayId }) => essayId,
  );
  const writerTexts = [...byWriter.values()].map((texts) =>
    [...new Set(texts.map(({ text }) => text))].join('\n').toLowerCase(),
  );
  const isShared = (name: string): boolean => {
    const pattern = new RegExp(`(?<!\\p{L})${RegExp.escape(name)}(?!\\p{L})`, 'u');
    return pattern.test(taskText) || writerTexts.filter((text) => pattern.test(text)).length >= MIN_WRITERS_OF_NAME;
  };
  return (text) =>
    !IDENTIFIER.test(text) &&
    findNames(text).length === 0 &&
    tokenize(text).every(({ kind, start, end }) => {
      const name = text.slice(start, end).toLowerCase();
      // A teacher's name is common to the class, but is no part of the subject.
      const isTitled = /\b(?:Mrs?|Ms|Miss)\.? $/.test(text.slice(Math.max(0, start - 6), start));
      return kind !== 'name' || (isTitled ? taskText.includes(name) : isShared(name));
    });
}

/** Among excerpts that show the skill alike: the fuller, and for a model also the more correct. */
function computeTieBreak(excerpt: Excerpt, side: Side): number {
  const fullness = excerpt.text.length / MAX_EXAMPLE_LENGTH;
  if (side === 'weak') return (Math.min(fullness, 0.6) - excerpt.effectiveness / 2) / 10;
  const isRunOn = excerpt.hasTrait('run-on') || excerpt.hasTrait('comma-splice');
  return (fullness + excerpt.effectiveness / 2 - excerpt.errorCount - Number(isRunOn)) / 10;
}

const toOneLine = (text: string): string => text.trim().replace(/\s+/g, ' ');

function shortenAnswer(text: string): string {
  const line = toOneLine(text);
  return line.length <= MAX_EXAMPLE_LENGTH
    ? line
    : `${line.slice(0, MAX_EXAMPLE_LENGTH).replace(/ \S*$/, '').toWellFormed()}…`;
}

/** Parallel to `task.topics`. No passage is used twice, and a writer supplies a second example only if no other can. */
export function selectClassExamples(task: ExampleTask): Record<Side, string | undefined>[] {
  const isAnonymous = createAnonymityTest(task);
  const excerptsByText = new Map<string, LocatedExcerpt[]>();
  const used: (Passage & { essayId: number })[] = [];

  function findExcerpt(
    source: ExampleText,
    side: Side,
    score: (excerpt: LocatedExcerpt) => number | boolean,
  ): string | undefined {
    if (!excerptsByText.has(source.text)) excerptsByText.set(source.text, listExcerpts(task, source));
    const best = excerptsByText
      .get(source.text)!
      .filter((excerpt) => !used.some((each) => each.essayId === source.essayId && getOverlapLength(each, excerpt) > 0))
      .map((excerpt) => ({ excerpt, value: Number(score(excerpt)) }))
      .filter(({ value }) => value > 0)
      .map(({ excerpt, value }) => ({ excerpt, value: value + computeTieBreak(excerpt, side) }))
      .sort((a, b) => b.value - a.value)
      .find(({ excerpt }) => isAnonymous(excerpt.text))?.excerpt;
    if (best) used.push({ essayId: source.essayId, start: best.start, end: best.end });
    return best && toOneLine(best.text);
  }

  function selectExample(topic: ExampleTask['topics'][number], side: Side): string | undefined {
    if (topic.isAnswer)
      return topic[side].map(({ text }) => shortenAnswer(text)).find((text) => text && isAnonymous(text));
    const countUses = ({ essayId }: ExampleText): number => used.filter((each) => each.essayId === essayId).length;
    const sources = topic[side].toSorted((a, b) => countUses(a) - countUses(b));
    const scorers = listExcerptScorers(topic.skill, side);
    const isLocated = sources.some(({ passages }) => passages.length > 0);
    // A check's example is at the check's own passage, or it would not show what was found.
    const fallbacks = isLocated ? [...scorers, (): number => 1] : scorers;
    // A model without slips is looked for in every essay first.
    const attempts = fallbacks.flatMap((score) =>
      side === 'strong' ? [(excerpt: Excerpt) => excerpt.errorCount === 0 && score(excerpt), score] : score,
    );
    for (const score of attempts)
      for (const source of sources) {
        const [passage] = source.passages as (Passage | undefined)[];
        const isAtPassage = ({ start, end }: Passage): boolean =>
          !isLocated || (!!passage && passage.start >= start && passage.start < end);
        const example = findExcerpt(source, side, (excerpt) => isAtPassage(excerpt) && score(excerpt));
        if (example) return example;
      }
    return undefined;
  }

  return task.topics.map((topic) => ({ strong: selectExample(topic, 'strong'), weak: selectExample(topic, 'weak') }));
}
