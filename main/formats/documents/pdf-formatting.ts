// A PDF's formatting, as far as its fonts and the positions of its lines show it.
import type { SourceFormat, SourceParagraph } from '../../domain/submissions/source-format.ts';
import { normaliseText } from '../../domain/text/normalise.ts';
import { endsSentence } from './paragraphs.ts';
import type { Box } from './pdf-geometry.ts';
import type { Glyph } from './pdf-painting.ts';

interface FormattedLine {
  text: string;
  left: number;
  right: number;
  size: number;
  runs?: SourceParagraph;
}

/** Includes the abbreviations of Adobe's, URW's and TeX's font names. */
const ITALIC_FONT = /ital|oblique|-(?:Bold|Semibold)?It\b|(?:^|\+)(?:CM(?:BX)?TI|CMSL|SF[TB]I)\d/i;
const BOLD_FONT = /bold|black|heavy|demi|-Medi(?:Ital)?$|(?:^|\+)(?:CMBX|SFB[XI])/i;
/** In ems below the baseline. */
const MAX_UNDERLINE_DEPTH = 0.28;
/** In points. */
const EDGE_TOLERANCE = 3;
const SEARCH_WINDOW = 200;

const PLAIN: SourceFormat = {};
const fontFormats = new WeakMap<object, SourceFormat>();

function getFontFormat(font: { name?: string }): SourceFormat {
  if (!fontFormats.has(font)) {
    const [isItalic, isBold] = [ITALIC_FONT, BOLD_FONT].map((pattern) => pattern.test(font.name ?? ''));
    fontFormats.set(font, isItalic || isBold ? { isItalic, isBold } : PLAIN);
  }
  return fontFormats.get(font)!;
}

/**
 * Returns a function that gives the format of each of `glyphs`, which are one line of `size` on the baseline `y`. A rule
 * that extends past the line is a border, and no underline.
 */
export function createGlyphFormatter(
  glyphs: Glyph[],
  y: number,
  size: number,
  rules: Box[],
): (glyph: Glyph) => SourceFormat {
  const [first, last] = [glyphs[0], glyphs[glyphs.length - 1]];
  const underlines = rules.filter(
    ({ top, left, right }) =>
      top > y - 0.5 &&
      top < y + size * MAX_UNDERLINE_DEPTH &&
      left > first.x - EDGE_TOLERANCE &&
      right < last.x + last.width + size * 0.35,
  );
  return ({ x, y: baseline, width, style }) => {
    const format = getFontFormat(style.font);
    const isUnderlined = underlines.some(({ left, right }) => left < x + width / 2 && x + width / 2 < right);
    const isShifted = style.fontSize < size * 0.9 && Math.abs(baseline - y) > size * 0.05;
    if (!isUnderlined && !isShifted && !style.isItalic && !style.isBold) return format;
    return {
      isItalic: format.isItalic || style.isItalic,
      isBold: format.isBold || style.isBold,
      isUnderlined,
      script: isShifted ? (baseline < y ? 'super' : 'sub') : undefined,
    };
  };
}

/** Appends `text` to the last of `runs` if that has the same format. */
export function appendRun(runs: SourceParagraph, text: string, format: SourceFormat): void {
  const last = runs.at(-1);
  const keys = ['isItalic', 'isBold', 'isUnderlined', 'script'] as const;
  if (last && (last.format === format || keys.every((key) => (last.format[key] || false) === (format[key] || false))))
    last.text += text;
  else runs.push({ text, format });
}

/** The one-line paragraphs among `groups` that share a left edge with a neighbour, across which a sentence runs. */
export function findVerseLines(groups: FormattedLine[][]): Set<FormattedLine> {
  return new Set(
    groups.flatMap((group, index) => {
      const pair = [...group, ...(groups[index + 1] ?? [])];
      const isPair = group.length === 1 && pair.length === 2 && Math.abs(pair[0].left - pair[1].left) < 0.5;
      return isPair && !endsSentence(pair[0].text) ? pair : [];
    }),
  );
}

/** `frame` holds the edges between which the lines were wrapped. `isVerse` is from `findVerseLines`. */
export function measureParagraph(
  lines: FormattedLine[],
  frame: { left: number; right: number },
  isVerse: boolean,
): SourceFormat {
  const [{ size: fontSize, left }] = lines;
  const isCentred = lines.every(
    (line) =>
      line.left - frame.left > fontSize * 2 && Math.abs(line.left - frame.left - (frame.right - line.right)) < fontSize,
  );
  const hasLeftEdge = lines.length > 1 && lines.every((line) => Math.abs(line.left - left) < 0.5);
  if (isCentred && !hasLeftEdge) return { fontSize, alignment: 'center' };
  // One indented line is more often a short paragraph than a quotation.
  if (isVerse) return { fontSize, indent: left - frame.left };
  if (lines.length === 1) return { fontSize, firstLineIndent: left - frame.left };
  return { fontSize, indent: lines[1].left - frame.left, firstLineIndent: left - lines[1].left };
}

/** Formats `text`, which was joined from `lines`. A run that was edited since, such as a note's marker, stays plain. */
export function formatParagraph(text: string, lines: FormattedLine[], paragraphFormat: SourceFormat): SourceParagraph {
  const runs: SourceParagraph = [];
  const paintedRuns = lines.flatMap((line) => line.runs ?? []);
  let cursor = 0;
  for (const run of paintedRuns.every(({ format }) => format === PLAIN) ? [] : paintedRuns) {
    const query = normaliseText(run.text).replace(/ ?[‐-]$/, '');
    const maxLength = query.length + (run.format.script ? 2 : SEARCH_WINDOW);
    const start = cursor + text.slice(cursor, cursor + maxLength).indexOf(query);
    if (start < cursor) continue;
    runs.push({ text: text.slice(cursor, start), format: paragraphFormat });
    runs.push({ text: query, format: { ...paragraphFormat, ...run.format } });
    cursor = start + query.length;
  }
  return [...runs, { text: text.slice(cursor), format: paragraphFormat }];
}
