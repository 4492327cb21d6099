// Finds quoted words in the assignment's texts, allowing for marked omissions, brackets and misspellings.
import { FUNCTION_WORDS } from '../text/function-words.ts';
import { isSimilarSpelling, listForms } from './words.ts';

export interface SourceMatch {
  /**
   * `verbatim` ignores letter case, punctuation, misspellings and an occasional slip in a function word. `altered`
   * follows a passage but changes its words. `absent` follows none.
   */
  match: 'verbatim' | 'altered' | 'absent';
  /** The index of the source text, unless `match` is `absent`. */
  sourceIndex?: number;
}

interface SourceIndex {
  forms: string[];
  positions: Map<string, number[]>;
}

const OMISSION = /\. ?\. ?\.|…|\[[^\]]{0,200}\]|\([^()]{0,200}\)/;
const NEGATIONS = new Set(['no', 'not', 'cant', 'dont', 'didnt', 'doesnt']);
/** Edit costs, in words. */
const MISSPELLING_COST = 0.05;
const FUNCTION_WORD_COST = 0.4;
/** The costs per quoted word up to which a quotation is verbatim, and altered. */
const MAX_VERBATIM_RATE = 0.07;
const MAX_ALTERED_RATE = 0.34;
const MIN_ALTERED_WORDS = 4;
/** These bound the cost of aligning one fragment, whatever the length of the source. */
const MAX_FRAGMENT_WORDS = 40;
const MAX_ANCHOR_POSITIONS = 400;
const MAX_WINDOWS = 3;
const WINDOW_MARGIN = 8;

const getEditCost = (form: string): number =>
  FUNCTION_WORDS.has(form) && !NEGATIONS.has(form) ? FUNCTION_WORD_COST : 1;

/** The least cost of turning `fragment` into any run of `window` (Sellers 1980), with words also split and joined. */
function computeAlignmentCost(fragment: string[], window: string[]): number {
  const windowCosts = window.map(getEditCost);
  const rows = [new Float64Array(window.length + 1)];
  fragment.forEach((form, index) => {
    const [previous, row, formCost] = [rows[index], new Float64Array(window.length + 1), getEditCost(form)];
    row[0] = previous[0] + formCost;
    window.forEach((other, column) => {
      const isNegated = NEGATIONS.has(form) !== NEGATIONS.has(other);
      const isMisspelt = form !== other && !isNegated && isSimilarSpelling(form, other);
      const substitutionCost =
        form === other ? 0 : isMisspelt ? MISSPELLING_COST : Math.max(formCost, windowCosts[column]);
      row[column + 1] = Math.min(
        previous[column] + substitutionCost,
        previous[column + 1] + formCost,
        row[column] + windowCosts[column],
        column > 0 && form.endsWith(other) && form === window[column - 1] + other ? previous[column - 1] : Infinity,
        index > 0 && other.endsWith(form) && other === fragment[index - 1] + form ? rows[index - 1][column] : Infinity,
      );
    });
    rows.push(row);
  });
  return Math.min(...rows[fragment.length]);
}

/** Each word of `fragment` votes for the offsets at which the source has it, and only the best offsets are aligned. */
function computeFragmentCost(fragment: string[], { forms, positions }: SourceIndex): number {
  const votes = new Map<number, number>();
  const occurrences = fragment.map((form) => positions.get(form) ?? []);
  const rarest = Math.min(...occurrences.map(({ length }) => length || Infinity));
  occurrences.forEach((formPositions, index) => {
    if (formPositions.length > Math.max(rarest, MAX_ANCHOR_POSITIONS)) return;
    for (const position of formPositions.slice(0, MAX_ANCHOR_POSITIONS))
      votes.set(position - index, (votes.get(position - index) ?? 0) + 1 + 1 / formPositions.length);
  });
  const offsets = [...votes].sort((a, b) => b[1] - a[1]).slice(0, MAX_WINDOWS);
  let cost = fragment.length;
  for (const [offset] of offsets) {
    if (fragment.every((form, index) => forms[offset + index] === form)) return 0;
    const window = forms.slice(Math.max(0, offset - WINDOW_MARGIN), offset + fragment.length + WINDOW_MARGIN);
    cost = Math.min(cost, computeAlignmentCost(fragment, window));
  }
  return cost;
}

function splitFragments(quotedText: string): string[][] {
  return quotedText.split(OMISSION).flatMap((part) => {
    const forms = listForms(part);
    const chunkCount = Math.ceil(forms.length / MAX_FRAGMENT_WORDS);
    const size = Math.ceil(forms.length / chunkCount);
    return Array.from({ length: chunkCount }, (_, index) => forms.slice(index * size, (index + 1) * size));
  });
}

function createSourceIndex(text: string): SourceIndex {
  const forms = listForms(text);
  return { forms, positions: Map.groupBy(forms.keys(), (position) => forms[position]) };
}

/** Every essay of an assignment has the same sources, so the indices of the last call are kept. */
let cachedIndices = new Map<string, SourceIndex>();

export function createSourceMatcher(sourceTexts: string[]): (quotedText: string) => SourceMatch {
  const indices = sourceTexts.map((text) => cachedIndices.get(text) ?? createSourceIndex(text));
  if (indices.length > 0) cachedIndices = new Map(sourceTexts.map((text, index) => [text, indices[index]]));

  const matchFragments = (fragments: string[][]): SourceMatch => {
    const wordCount = fragments.flat().length;
    const costs = indices.map((index) =>
      fragments.reduce((total, part) => total + computeFragmentCost(part, index), 0),
    );
    const cost = Math.min(...costs);
    const sourceIndex = costs.indexOf(cost);
    if (wordCount === 0) return { match: 'absent' };
    if (cost < 1 && cost <= MAX_VERBATIM_RATE * wordCount) return { match: 'verbatim', sourceIndex };
    const isAltered = wordCount >= MIN_ALTERED_WORDS && cost <= MAX_ALTERED_RATE * wordCount;
    return isAltered ? { match: 'altered', sourceIndex } : { match: 'absent' };
  };

  return (quotedText) => {
    const whole = matchFragments(splitFragments(quotedText));
    if (whole.match !== 'absent') return whole;
    // Sentences from different parts of a source, joined without an ellipsis, are a misquotation and no invention.
    const spliced = matchFragments(quotedText.split(/[.!?;] /).flatMap(splitFragments));
    return spliced.match === 'absent' ? spliced : { ...spliced, match: 'altered' };
  };
}
