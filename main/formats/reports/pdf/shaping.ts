import { Buffer as GlyphBuffer, ClusterLevel, Direction, shape, type Font } from 'harfbuzzjs';
import type { TextStyle } from '../../../domain/submissions/layout.ts';
import { findFallbackFont, getPrimaryFont, hasGlyphs } from './font-files.ts';

/** Lengths are in thousandths of the font size. */
export interface ShapedGlyph {
  font: Font;
  id: number;
  /** What copying the glyph gives. Empty for each further glyph of one character. */
  text: string;
  advance: number;
  xOffset: number;
  yOffset: number;
}

export interface ShapedText {
  /** From left to right. */
  glyphs: ShapedGlyph[];
  width: number;
}

/** A character with its combining marks and joiners. */
export const CLUSTER = /[^][\p{M}\u200C\u200D]*/gu;
const MAX_CACHED_TEXTS = 30_000;

const buffer = new GlyphBuffer();
const cache = new Map<string, ShapedText>();

function shapeInFont(text: string, font: Font, isRightToLeft: boolean): ShapedGlyph[] {
  buffer.reset();
  buffer.setClusterLevel(ClusterLevel.MONOTONE_CHARACTERS);
  buffer.addText(text);
  buffer.setDirection(isRightToLeft ? Direction.RTL : Direction.LTR);
  buffer.guessSegmentProperties();
  shape(font, buffer);
  const [infos, positions] = [buffer.getGlyphInfos(), buffer.getGlyphPositions()];
  const clusterStarts = [...new Set(infos.map(({ cluster }) => cluster))].sort((a, b) => a - b);
  const clusterTexts = new Map(
    clusterStarts.map((start, index) => [start, text.slice(start, clusterStarts[index + 1])]),
  );
  return infos.map(({ codepoint: id, cluster }, index) => {
    const { xAdvance: advance, xOffset, yOffset } = positions[index];
    const isFirst = cluster !== infos[index - 1]?.cluster;
    return { font, id, text: isFirst ? clusterTexts.get(cluster)! : '', advance, xOffset, yOffset };
  });
}

function splitByFont(text: string, primaryFont: Font): { text: string; font: Font }[] {
  if (/^[ -~]*$/.test(text)) return [{ text, font: primaryFont }];
  const runs: { text: string; font: Font }[] = [];
  for (const [cluster] of text.matchAll(CLUSTER)) {
    const font = hasGlyphs(primaryFont, cluster) ? primaryFont : (findFallbackFont(cluster) ?? primaryFont);
    if (runs.at(-1)?.font === font) runs.at(-1)!.text += cluster;
    else runs.push({ text: cluster, font });
  }
  return runs;
}

/** `text` has one direction. Words repeat, so results are cached. */
export function shapeText(text: string, style: TextStyle, isRightToLeft: boolean): ShapedText {
  const key = `${(style.isBold ? 4 : 0) + (style.isItalic ? 2 : 0) + Number(isRightToLeft)}${text}`;
  let shaped = cache.get(key);
  if (!shaped) {
    const runs = splitByFont(text, getPrimaryFont(style));
    if (isRightToLeft) runs.reverse();
    const glyphs = runs.flatMap((run) => shapeInFont(run.text, run.font, isRightToLeft));
    shaped = { glyphs, width: glyphs.reduce((sum, { advance }) => sum + advance, 0) };
    if (cache.size >= MAX_CACHED_TEXTS) cache.clear();
    cache.set(key, shaped);
  }
  return shaped;
}

/** PDF path operators for a glyph's outline. A quadratic curve becomes the equal cubic one. */
export function formatOutline({ font, id }: Pick<ShapedGlyph, 'font' | 'id'>): string {
  let [x, y] = [0, 0];
  const operators = font.glyphToJson(id).map(({ type, values }) => {
    if (type === 'Z') return 'h';
    const [controlX, controlY, endX, endY] = values;
    const points =
      type === 'Q'
        ? [x + 2 * controlX, y + 2 * controlY, endX + 2 * controlX, endY + 2 * controlY]
            .map((sum) => sum / 3)
            .concat(endX, endY)
        : values;
    [x, y] = values.slice(-2);
    return `${points.map(Math.round).join(' ')} ${type === 'M' ? 'm' : type === 'L' ? 'l' : 'c'}`;
  });
  return operators.length > 0 ? `${operators.join('\n')}\nf` : '';
}
