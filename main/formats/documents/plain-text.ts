import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import { chardet } from 'jschardet';
import { checkTextLength, endsSentence, splitLines, type ParsedDocument } from './paragraphs.ts';
import { computeQuantile, reflowLines, type TextLine } from './reflow.ts';

const WRAP_WIDTHS = { min: 35, max: 135 };

/** More Latin code pages would be mistaken for Windows-1252 in short texts. UTF-16 is known by its byte-order mark. */
const ENCODINGS = ['utf-8', 'windows-1252', 'windows-1251', 'shift_jis', 'gb18030', 'euc-kr'];

export function decodeText(bytes: Uint8Array): string {
  return legacyHookDecode(
    bytes,
    chardet.detect(bytes, { includeEncodings: ENCODINGS, maxBytes: bytes.length }).encoding ?? undefined,
  );
}

export function splitLinesAsParagraphs(text: string): ParsedDocument {
  checkTextLength(text);
  return { paragraphs: splitLines(text).flatMap((line) => (/\S/.test(line) ? [{ text: line }] : [])) };
}

function measureLines(text: string): TextLine[] {
  const lines: TextLine[] = [];
  let precedingBreak: TextLine['precedingBreak'] = 'line';
  for (const rawLine of splitLines(text)) {
    const line = rawLine.replaceAll('\t', '    ').trimEnd().normalize('NFC');
    const left = line.search(/\S/);
    if (left >= 0) lines.push({ text: line, left, right: line.length, precedingBreak });
    precedingBreak = left >= 0 ? 'line' : 'gap';
  }
  return lines;
}

/**
 * The column at which the text is hard-wrapped, if it is. Hard wrapping is detected by long lines that end
 * mid-sentence.
 */
function detectWrapWidth(lines: TextLine[]): number | undefined {
  // URLs are not wrapped, so their length does not indicate the margin.
  const widths = lines.filter(({ text }) => !text.includes('://')).map(({ right }) => right);
  const width = computeQuantile(widths, widths.length < 20 ? 1 : 0.95) ?? 0;
  if (width < WRAP_WIDTHS.min || width > WRAP_WIDTHS.max) return undefined;
  const fullLines = lines.filter(
    (line, index) => lines[index + 1]?.precedingBreak === 'line' && line.right > width * 0.75,
  );
  const midSentenceCount = fullLines.filter(({ text }) => !endsSentence(text)).length;
  const hasLowercaseContinuation = lines.some(
    ({ text, precedingBreak }, index) => index > 0 && precedingBreak === 'line' && /^\s*\p{Ll}/u.test(text),
  );
  return midSentenceCount >= fullLines.length / 2 && midSentenceCount >= (hasLowercaseContinuation ? 1 : 3)
    ? width
    : undefined;
}

export function readPlainText(text: string): ParsedDocument {
  checkTextLength(text);
  const lines = measureLines(text);
  const right = detectWrapWidth(lines);
  return right
    ? { paragraphs: reflowLines(lines, { right, tolerance: 3, isTypeset: false }) }
    : splitLinesAsParagraphs(text);
}
