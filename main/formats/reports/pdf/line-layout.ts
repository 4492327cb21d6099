// Breaks a paragraph into lines (UAX #14), and puts each in visual order (UAX #9).
import createBidi from 'bidi-js';
import { LineBreaker } from 'linebreak';
import type { Paragraph, Run } from '../handout-content.ts';
import { UNITS_PER_EM } from './font-files.ts';
import { CLUSTER, shapeText, type ShapedText } from './shaping.ts';

/** Text with one style and one direction. Lengths are in points. */
export interface Fragment {
  text: string;
  run: Run;
  /** Odd for right-to-left text. */
  level: number;
  shaped: ShapedText;
  size: number;
  width: number;
}

export interface TextLine {
  /** From left to right. */
  fragments: Fragment[];
  /** From the left edge of the column, in points. */
  x: number;
}

const SCRIPT_SCALE = 0.7;
/** The blocks of right-to-left scripts. */
const RIGHT_TO_LEFT = /[\u0590-\u08FF\uFB1D-\uFDFF\uFE70-\uFEFC]/;

const bidi = createBidi();
const sumWidths = (fragments: Fragment[]): number => fragments.reduce((sum, { width }) => sum + width, 0);

function createFragment(text: string, run: Run, level: number, size: number): Fragment {
  const shaped = shapeText(text, run, level % 2 === 1);
  return { text, run, level, shaped, size, width: (shaped.width * size) / UNITS_PER_EM };
}

const replaceText = ({ run, level, size }: Fragment, text: string): Fragment => createFragment(text, run, level, size);

function trimEnd(fragments: Fragment[]): Fragment[] {
  const last = fragments.at(-1);
  return last?.text.endsWith(' ') ? fragments.with(-1, replaceText(last, last.text.trimEnd())) : fragments;
}

/** Each word is the fragments between two break opportunities. */
function splitWords(text: string, runs: Run[], levels: Uint8Array | undefined, size: number): Fragment[][] {
  const breaker = new LineBreaker(text);
  const words: Fragment[][] = [];
  let [offset, runIndex, runEnd] = [0, -1, 0];
  for (let next = breaker.nextBreak(); next; next = breaker.nextBreak()) {
    const word: Fragment[] = [];
    while (offset < next.position) {
      while (runEnd <= offset) runEnd += runs[++runIndex].text.length;
      const [run, level, limit] = [runs[runIndex], levels?.[offset] ?? 0, Math.min(runEnd, next.position)];
      let end = levels ? offset + 1 : limit;
      while (end < limit && levels![end] === level) end++;
      const fragmentSize = run.script ? Number((size * SCRIPT_SCALE).toFixed(2)) : size;
      word.push(createFragment(text.slice(offset, end), run, level, fragmentSize));
      offset = end;
    }
    words.push(word);
  }
  return words;
}

/** Rule L2: from the highest level down, reverses each sequence at that level or above. */
function reorderFragments(fragments: Fragment[]): Fragment[] {
  const ordered = [...fragments];
  for (let level = Math.max(0, ...fragments.map((fragment) => fragment.level)); level > 0; level--) {
    for (let start = 0; start < ordered.length; start++) {
      let end = start;
      while (end < ordered.length && ordered[end].level >= level) end++;
      ordered.splice(start, end - start, ...ordered.slice(start, end).reverse());
      start = end;
    }
  }
  return ordered;
}

/** `columnWidth` is in points. A word that is wider is broken between any two characters. */
export function breakLines({ runs, style, alignment, indent = 0 }: Paragraph, columnWidth: number): TextLine[] {
  const styledRuns = runs.map((run) => ({
    ...run,
    text: run.text.toWellFormed().replace(/[\p{Cc}\u2028\u2029]/gu, ' '),
    isBold: style.isBold ?? run.isBold,
  }));
  const text = styledRuns.map((run) => run.text).join('');
  const embedding = RIGHT_TO_LEFT.test(text) ? bidi.getEmbeddingLevels(text) : undefined;
  const isRightToLeft = embedding?.paragraphs[0].level === 1;
  const maxWidth = columnWidth - indent;
  const lines: Fragment[][] = [];
  let lineWidth = Infinity;
  function addWord(word: Fragment[]): void {
    const width = sumWidths(word);
    if (lineWidth + width > maxWidth && lineWidth + sumWidths(trimEnd(word)) > maxWidth) {
      lines.push([]);
      lineWidth = 0;
    }
    for (const fragment of word) lines.at(-1)!.push(fragment);
    lineWidth += width;
  }
  for (const word of splitWords(text, styledRuns, embedding?.levels, style.size)) {
    if (sumWidths(word) <= maxWidth) addWord(word);
    else
      for (const fragment of word)
        for (const [cluster] of fragment.text.matchAll(CLUSTER)) addWord([replaceText(fragment, cluster)]);
  }
  const slackShare = alignment === 'center' ? 0.5 : Number(alignment === 'right' || isRightToLeft);
  return lines.map(trimEnd).map((fragments) => ({
    fragments: embedding ? reorderFragments(fragments) : fragments,
    x: (isRightToLeft ? 0 : indent) + (maxWidth - sumWidths(fragments)) * slackShare,
  }));
}
