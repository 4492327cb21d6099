// Turns candidates into a finding's count, confidence, passages and note.
import type { Finding } from '../scorer/measure.ts';
import { isLikely, toPassage, type Candidate, type Passage } from './passages.ts';

/** Allows for an instance that no rule finds. */
export const MAX_RULE_CONFIDENCE = 0.98;
const MAX_PASSAGES = 100;
const MAX_NOTE_ITEMS = 3;
const MAX_NOTE_ITEM_LENGTH = 60;

/** The probability that every candidate is classified correctly, if they are independent. */
export function computeJointConfidence(probabilities: number[], maxConfidence = MAX_RULE_CONFIDENCE): number {
  return probabilities.reduce(
    (product, probability) => product * Math.max(probability, 1 - probability),
    maxConfidence,
  );
}

export function selectPassages(passages: Passage[]): Passage[] {
  const distinct = new Map(passages.map((passage) => [`${passage.start} ${passage.end}`, toPassage(passage)]));
  return [...distinct.values()].slice(0, MAX_PASSAGES);
}

export function countCandidates(candidates: Candidate[], maxConfidence?: number): Finding {
  const likely = candidates.filter(isLikely);
  const probabilities = candidates.map(({ probability }) => probability);
  return {
    value: likely.length,
    confidence: computeJointConfidence(probabilities, maxConfidence),
    passages: selectPassages(likely),
  };
}

function shortenItem(item: string): string {
  const line = item.replace(/\s+/g, ' ');
  if (line.length <= MAX_NOTE_ITEM_LENGTH) return line;
  return `${line.slice(0, MAX_NOTE_ITEM_LENGTH).replace(/ \S*$/, '').toWellFormed()}…`;
}

/** "Label: a; b; c and 2 more", or undefined without items. */
export function formatNote(label: string, items: string[], isQuoted = false): string | undefined {
  const distinct = [...new Set(items)];
  if (distinct.length === 0) return undefined;
  const shown = distinct
    .slice(0, MAX_NOTE_ITEMS)
    .map((item) => (isQuoted ? `“${shortenItem(item)}”` : shortenItem(item)));
  const hiddenCount = distinct.length - shown.length;
  return `${label}: ${shown.join('; ')}${hiddenCount > 0 ? ` and ${hiddenCount} more` : ''}`;
}

export function addNotes(finding: Finding, ...notes: (string | false | undefined)[]): Finding {
  const sentences = notes.flatMap((note) => (note ? [/[.…]”?$/.test(note) ? note : `${note}.`] : []));
  return sentences.length > 0 ? { ...finding, note: sentences.join(' ') } : finding;
}
