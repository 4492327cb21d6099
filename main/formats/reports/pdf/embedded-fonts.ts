// Embeds the glyphs that a document uses as Type 3 fonts. Those take outlines, so every font format is handled alike.
import { deflateSync } from 'node:zlib';
import type { Font } from 'harfbuzzjs';
import { PDFString, type PDFContext, type PDFDict, type PDFRef } from '@cantoo/pdf-lib';
import { UNITS_PER_EM } from './font-files.ts';
import { formatOutline, type ShapedGlyph, type ShapedText } from './shaping.ts';

interface EncodedGlyph extends Pick<ShapedGlyph, 'id' | 'text'> {
  subset: Subset;
  code: number;
  width: number;
}

/** The glyphs of one font that share a range of one-byte codes, which start at `FIRST_CODE`. */
interface Subset {
  name: string;
  font: Font;
  glyphs: EncodedGlyph[];
}

const FIRST_CODE = 33;
const MAX_SUBSET_GLYPHS = 256 - FIRST_CODE;
const MAX_MAPPINGS_PER_SECTION = 100;

const formatCode = (code: number): string => code.toString(16).padStart(2, '0');

/** pdf-lib's own compression is in JavaScript, and several times slower. */
export const registerStream = (context: PDFContext, content: string, dictionary = {}): PDFRef =>
  context.register(context.stream(deflateSync(content), { ...dictionary, Filter: 'FlateDecode' }));

const procedures = new WeakMap<Font, Map<number, Uint8Array>>();

/** Compressed, and cached since each student's file embeds much the same glyphs. */
function getGlyphProcedure(font: Font, { id, width }: EncodedGlyph): Uint8Array {
  if (!procedures.has(font)) procedures.set(font, new Map());
  const byId = procedures.get(font)!;
  if (!byId.has(id)) {
    const { xBearing = 0, yBearing = 0, width: boxWidth = 0, height = 0 } = font.glyphExtents(id) ?? {};
    const box = [xBearing - 1, yBearing + height - 1, xBearing + boxWidth + 1, yBearing + 1];
    byId.set(id, new Uint8Array(deflateSync(`${width} 0 ${box.join(' ')} d1\n${formatOutline({ font, id })}`)));
  }
  return byId.get(id)!;
}

function formatUnicodeMap(glyphs: EncodedGlyph[]): string {
  const mappings = glyphs.map(
    ({ code, text }) =>
      `<${formatCode(code)}> <${Buffer.from(text || '\u200B', 'utf16le')
        .swap16()
        .toString('hex')}>`,
  );
  let sections = '';
  while (mappings.length > 0) {
    const section = mappings.splice(0, MAX_MAPPINGS_PER_SECTION);
    sections += `${section.length} beginbfchar\n${section.join('\n')}\nendbfchar\n`;
  }
  return `/CIDInit /ProcSet findresource begin 12 dict begin begincmap
/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def /CMapName /Adobe-Identity-UCS def /CMapType 2 def
1 begincodespacerange <00> <ff> endcodespacerange
${sections}endcmap CMapName currentdict /CMap defineresource pop end end`;
}

function embedSubset(context: PDFContext, { name, font, glyphs }: Subset): PDFRef {
  // Poppler estimates a Type 3 font's size from the glyph that is named "m".
  const letterM = glyphs.find(({ text }) => text === 'm');
  const names = glyphs.map((glyph) => (glyph === letterM ? 'm' : `g${glyph.code}`));
  const glyphProcedures = glyphs.map((glyph, index) => [
    names[index],
    context.register(context.stream(getGlyphProcedure(font, glyph), { Filter: 'FlateDecode' })),
  ]);
  const descriptor = {
    Type: 'FontDescriptor',
    FontName: name,
    FontFamily: PDFString.of(name),
    Flags: 4,
    ItalicAngle: 0,
  };
  return context.register(
    context.obj({
      Type: 'Font',
      Subtype: 'Type3',
      FontBBox: [-UNITS_PER_EM, -0.4 * UNITS_PER_EM, 2 * UNITS_PER_EM, 1.1 * UNITS_PER_EM],
      FontMatrix: [1 / UNITS_PER_EM, 0, 0, 1 / UNITS_PER_EM, 0, 0],
      FontDescriptor: context.register(context.obj(descriptor)),
      CharProcs: Object.fromEntries(glyphProcedures),
      Encoding: { Type: 'Encoding', Differences: [FIRST_CODE, ...names] },
      FirstChar: FIRST_CODE,
      LastChar: FIRST_CODE + glyphs.length - 1,
      Widths: glyphs.map(({ width }) => width),
      ToUnicode: registerStream(context, formatUnicodeMap(glyphs)),
      Resources: {},
    }),
  );
}

export class EmbeddedFonts {
  readonly #subsets: Subset[] = [];
  readonly #glyphsByFont = new Map<Font, Map<string, EncodedGlyph>>();
  readonly #operatorsByText = new Map<ShapedText, { size: number; operators: string }>();

  #encodeGlyph({ font, id, text }: ShapedGlyph): EncodedGlyph {
    if (!this.#glyphsByFont.has(font)) this.#glyphsByFont.set(font, new Map());
    const [glyphs, key] = [this.#glyphsByFont.get(font)!, `${id} ${text}`];
    let glyph = glyphs.get(key);
    if (!glyph) {
      let subset = this.#subsets.findLast((candidate) => candidate.font === font);
      if (!subset || subset.glyphs.length >= MAX_SUBSET_GLYPHS)
        this.#subsets.push((subset = { name: `F${this.#subsets.length}`, font, glyphs: [] }));
      glyph = { id, text, subset, code: FIRST_CODE + subset.glyphs.length, width: font.glyphHAdvance(id) };
      subset.glyphs.push(glyph);
      glyphs.set(key, glyph);
    }
    return glyph;
  }

  /** The operators that show `shaped` at the current text position. */
  formatText(shaped: ShapedText, size: number): string {
    const cached = this.#operatorsByText.get(shaped);
    if (cached?.size === size) return cached.operators;
    let operators = '';
    let [currentSubset, rise, shift] = [undefined as Subset | undefined, 0, 0];
    for (const glyph of shaped.glyphs) {
      const { subset, code, width } = this.#encodeGlyph(glyph);
      if (subset !== currentSubset || glyph.yOffset !== rise) {
        const riseOperator = glyph.yOffset === rise ? '' : ` ${((glyph.yOffset * size) / UNITS_PER_EM).toFixed(2)} Ts`;
        operators += `${currentSubset ? ']TJ' : ''}/${subset.name} ${size} Tf${riseOperator}[`;
        [currentSubset, rise] = [subset, glyph.yOffset];
      }
      operators += `${-(shift + glyph.xOffset) || ''}<${formatCode(code)}>`;
      shift = glyph.advance - glyph.xOffset - width;
    }
    if (currentSubset) operators = `${operators.replaceAll('><', '')}]TJ${rise ? ' 0 Ts' : ''}`;
    this.#operatorsByText.set(shaped, { size, operators });
    return operators;
  }

  /** The `Font` dictionary of a page's resources. Call it after the last `formatText`. */
  embed(context: PDFContext): PDFDict {
    const entries = this.#subsets.map((subset): [string, PDFRef] => [subset.name, embedSubset(context, subset)]);
    return context.obj(Object.fromEntries(entries));
  }
}
