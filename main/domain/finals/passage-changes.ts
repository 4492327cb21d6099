// What became of a draft's passages in its final. Offsets into a diff count only characters other than white space, which
// are all that it preserves.
import type { TextChange } from '../insight/text-changes.ts';
import { countWords } from '../text/normalise.ts';

interface Range {
  start: number;
  end: number;
}

export interface PassageChange {
  /** 'extended' is unchanged, with new text directly before or after it. */
  status: 'unchanged' | 'extended' | 'changed' | 'removed';
  /** In the final's text. Absent if the passage is no longer in it. */
  range?: Range;
}

/** A shorter insertion at either end of a passage, such as a comma, is an edit of that passage. */
const MIN_EXTENSION_WORDS = 4;
/** A passage of this many words that is found elsewhere in the final has been moved. */
const MIN_MOVED_WORDS = 6;

export const removeWhiteSpace = (text: string): string => text.replace(/\s+/g, '');

interface LocatedChange extends TextChange {
  before: Range;
  after: Range;
}

function locateChanges(changes: TextChange[]): LocatedChange[] {
  let [before, after] = [0, 0];
  return changes.flatMap((change) => {
    const { length } = removeWhiteSpace(change.text);
    if (length === 0) return [];
    return {
      ...change,
      before: { start: before, end: (before += change.kind === 'added' ? 0 : length) },
      after: { start: after, end: (after += change.kind === 'removed' ? 0 : length) },
    };
  });
}

function followRange(changes: LocatedChange[], { start, end }: Range): PassageChange {
  const overlaps = ({ before }: LocatedChange): boolean => before.start < end && before.end > start;
  const pieces: Range[] = [];
  let [isChanged, isExtended] = [false, false];
  for (const [index, change] of changes.entries()) {
    const { kind, before, after } = change;
    if (kind !== 'added') {
      if (!overlaps(change)) continue;
      const shift = after.start - before.start;
      if (kind === 'removed') isChanged = true;
      else pieces.push({ start: Math.max(start, before.start) + shift, end: Math.min(end, before.end) + shift });
      continue;
    }
    const replaced = changes[index - 1]?.kind === 'removed' ? changes[index - 1] : undefined;
    const isAtEdge = !replaced && (before.start === start || before.start === end);
    if (isAtEdge && countWords(change.text) >= MIN_EXTENSION_WORDS) isExtended = true;
    else if (isAtEdge || overlaps(replaced ?? change)) {
      isChanged = true;
      pieces.push(after);
    }
  }
  if (pieces.length === 0) return { status: 'removed' };
  return {
    status: isChanged ? 'changed' : isExtended ? 'extended' : 'unchanged',
    range: { start: pieces[0].start, end: pieces.at(-1)!.end },
  };
}

/** Returns a function from a range of `draft` to its state in `final`. `changes` is their diff. */
export function createPassageTracker(
  draft: string,
  final: string,
  changes: TextChange[],
): (range: Range) => PassageChange {
  const [locatedChanges, compactFinal] = [locateChanges(changes), removeWhiteSpace(final)];
  const finalOffsets = Array.from(final.matchAll(/\S/g), ({ index }) => index);
  return ({ start, end }) => {
    const passage = draft.slice(start, end);
    const [offset, compactPassage] = [removeWhiteSpace(draft.slice(0, start)).length, removeWhiteSpace(passage)];
    let { status, range } = followRange(locatedChanges, { start: offset, end: offset + compactPassage.length });
    const movedOffset = countWords(passage) >= MIN_MOVED_WORDS ? compactFinal.indexOf(compactPassage) : -1;
    if ((status === 'changed' || status === 'removed') && movedOffset >= 0)
      [status, range] = ['unchanged', { start: movedOffset, end: movedOffset + compactPassage.length }];
    return { status, range: range && { start: finalOffsets[range.start], end: finalOffsets[range.end - 1] + 1 } };
  };
}
