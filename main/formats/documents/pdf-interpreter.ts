// Interprets pdf.js's operator list. Its text content has neither colours, paint order nor single glyphs.
import { getResolvedPDFJS } from 'unpdf';
import { MIN_OPACITY, UNKNOWN_COLOUR, type Colour } from './appearance.ts';
import type { PdfPage } from './pdf-document.ts';
import {
  IDENTITY,
  intersectBoxes,
  multiplyMatrices,
  transformRectangle,
  type Box,
  type Matrix,
} from './pdf-geometry.ts';
import { measurePath, type GlyphStyle, type PagePainting } from './pdf-painting.ts';

interface Font {
  fontMatrix?: number[];
  bbox?: number[];
  isType3Font?: boolean;
}

/** A number moves the next glyph back by that many thousandths of the font size. */
type ShownGlyph = number | { unicode: string; width: number; isSpace: boolean };

const INITIAL_STATE = {
  fillColour: '#000000' as Colour,
  strokeColour: '#000000' as Colour,
  opacity: 1,
  /** The opacity of the enclosing forms. */
  groupOpacity: 1,
  /** A blend mode, soft mask or irregular clip lets the backdrop show through a fill. */
  isFillPartial: false,
  font: {} as Font,
  fontSize: 0,
  characterSpacing: 0,
  wordSpacing: 0,
  horizontalScale: 1,
  leading: 0,
  rise: 0,
  renderingMode: 0,
};
const RENDERING_MODE = { stroke: 1, fillAndStroke: 2, invisible: 3 };
const MIN_PICTURE_POINTS = 8;
const MIN_LEGIBLE_ASPECT = 0.15;
const MAX_RULE_POINTS = 2;
/** A page with more is a chart or a form. */
const MAX_RULE_COUNT = 300;
/** The cosine of the angle between the axes of text that is slanted to simulate italics. */
const MIN_SLANT = 0.1;

/** `fonts` are the page's fonts by id. `isLayerVisible` takes the properties of an optional content section. */
function interpretOperators(
  operators: [name: string, parameters: unknown[]][],
  { width, height, transform }: { width: number; height: number; transform: Matrix },
  fonts: Map<string, Font>,
  getOperatorName: (code: number) => string,
  isLayerVisible: (properties: unknown) => boolean,
): PagePainting {
  const painting: PagePainting = { width, height, glyphs: [], fills: [], drawings: [] };
  const pageState = { ...INITIAL_STATE, matrix: transform, clip: { left: 0, top: 0, right: width, bottom: height } };
  const savedStates: (typeof pageState)[] = [];
  const sections: { isHidden: boolean; isArtifact: boolean }[] = [];
  let state = { ...pageState };
  let [lineMatrix, lineOffset] = [IDENTITY, 0];
  let [isClipPending, isAnnotation] = [false, false];
  let unusedSquare: Box | undefined;

  /** pdf.js drops each image, as asked. What remains is a unit square that is scaled up and never painted in. */
  function addDroppedPicture(): void {
    if (unusedSquare) painting.fills.push({ ...unusedSquare, isPicture: true });
    unusedSquare = undefined;
  }

  function applyTransform(matrix: Matrix): void {
    state.matrix = multiplyMatrices(state.matrix, matrix);
    const square = transformRectangle(state.matrix, [0, 0, 1, 1]);
    if (Math.min(square.right - square.left, square.bottom - square.top) < MIN_PICTURE_POINTS) addDroppedPicture();
    else if (!sections.at(-1)?.isHidden) unusedSquare = intersectBoxes(square, state.clip);
  }

  function clipToRectangle(rectangle: ArrayLike<number> | null): void {
    if (rectangle) state.clip = intersectBoxes(state.clip, transformRectangle(state.matrix, rectangle));
  }

  function paintPath(operator: string, data: ArrayLike<number> | null, bounds: ArrayLike<number> | null): void {
    const { segmentCount, isRectangle } = measurePath(data ?? []);
    const isUpright = Math.abs(state.matrix[0] * state.matrix[1]) < 1e-6;
    if (bounds && operator !== 'endPath' && !sections.at(-1)?.isHidden) {
      unusedSquare = undefined;
      const box = intersectBoxes(transformRectangle(state.matrix, bounds), state.clip);
      const opacity = state.opacity * state.groupOpacity;
      const isSolid =
        isRectangle && isUpright && !state.isFillPartial && opacity === 1 && state.fillColour !== UNKNOWN_COLOUR;
      if (/fill/i.test(operator) && opacity > 0)
        painting.fills.push({ ...box, colour: isSolid ? state.fillColour : undefined });
      if (segmentCount > 0) painting.drawings.push({ ...box, segmentCount });
      else if (box.bottom - box.top < MAX_RULE_POINTS && (painting.rules ??= []).length < MAX_RULE_COUNT)
        painting.rules.push(box);
    }
    if (isClipPending) {
      clipToRectangle(bounds);
      state.isFillPartial ||= !isRectangle;
    }
    isClipPending = false;
  }

  function moveText(x: number, y: number): void {
    [lineMatrix, lineOffset] = [multiplyMatrices(lineMatrix, [1, 0, 0, 1, x, y]), 0];
  }

  function showText(glyphs: ShownGlyph[]): void {
    unusedSquare = undefined;
    const { font, fontSize, horizontalScale, rise } = state;
    const [a, b, c, d, e, f] = Array.from(multiplyMatrices(state.matrix, lineMatrix));
    const [scaleX, scaleY] = [Math.hypot(a, b) * Math.abs(horizontalScale), Math.hypot(c, d)];
    const unitsPerGlyphUnit = font.fontMatrix?.[0] ?? 0.001;
    // A bitmap font has no em square, and is set at a nominal size.
    const emHeight =
      font.isType3Font && font.bbox && Math.abs(fontSize) <= 1
        ? Math.abs((font.bbox[3] - font.bbox[1]) * unitsPerGlyphUnit)
        : 1;
    const mode = state.renderingMode & 3;
    const hasTwoColours = mode === RENDERING_MODE.fillAndStroke && state.fillColour !== state.strokeColour;
    const isStroked = mode === RENDERING_MODE.stroke;
    const style: GlyphStyle = {
      font,
      fontSize: Math.abs(fontSize) * scaleY * (emHeight || 1),
      angle: Math.atan2(b * Math.sign(fontSize), a * Math.sign(fontSize)),
      colour: hasTwoColours ? undefined : isStroked ? state.strokeColour : state.fillColour,
      isTransparent:
        mode === RENDERING_MODE.invisible || (!isStroked && state.opacity * state.groupOpacity < MIN_OPACITY),
      isHidden: sections.at(-1)?.isHidden || scaleX < scaleY * MIN_LEGIBLE_ASPECT,
      isItalic: Math.abs(a * c + b * d) > MIN_SLANT * scaleX * scaleY,
      isBold: mode === RENDERING_MODE.fillAndStroke,
      isArtifact: sections.at(-1)?.isArtifact ?? false,
      clip: state.clip,
      layer: painting.fills.length,
      isAnnotation,
    };
    for (const glyph of glyphs) {
      if (typeof glyph === 'number') {
        lineOffset -= (glyph / 1000) * fontSize * horizontalScale;
        continue;
      }
      const advance = glyph.width * unitsPerGlyphUnit * fontSize;
      const x = a * lineOffset + c * rise + e;
      const y = b * lineOffset + d * rise + f;
      painting.glyphs.push({ text: glyph.unicode, x, y, width: Math.abs(advance) * scaleX, style });
      lineOffset += (advance + state.characterSpacing + (glyph.isSpace ? state.wordSpacing : 0)) * horizontalScale;
    }
  }

  function setFont(id: string, fontSize: number): void {
    Object.assign(state, { font: fonts.get(id) ?? {}, fontSize });
  }

  function setGraphicsState(entries: [string, unknown][]): void {
    for (const [key, value] of entries) {
      if (key === 'ca') state.opacity = value as number;
      else if (key === 'Font') setFont(...(value as [string, number]));
      else if ((key === 'BM' && value !== 'source-over') || (key === 'SMask' && value)) state.isFillPartial = true;
    }
  }

  function saveState(): void {
    savedStates.push(state);
    state = { ...state };
  }

  function restoreState(): void {
    addDroppedPicture();
    state = savedStates.pop() ?? state;
  }

  function openSection(tag: string | { name?: string }, properties?: unknown): void {
    const { isHidden = false, isArtifact = false } = sections.at(-1) ?? {};
    const name = typeof tag === 'string' ? tag : tag?.name;
    sections.push({
      isHidden: isHidden || (name === 'OC' && !isLayerVisible(properties)),
      isArtifact: isArtifact || name === 'Artifact',
    });
  }

  const handlers: Record<string, (...parameters: never[]) => unknown> = {
    save: saveState,
    restore: restoreState,
    transform: (...matrix: number[]) => applyTransform(matrix),
    setGState: setGraphicsState,
    setFillRGBColor: (colour: Colour) => (state.fillColour = colour),
    setStrokeRGBColor: (colour: Colour) => (state.strokeColour = colour),
    setFillColorN: () => (state.fillColour = UNKNOWN_COLOUR),
    setStrokeColorN: () => (state.strokeColour = UNKNOWN_COLOUR),
    clip: () => (isClipPending = true),
    eoClip: () => (isClipPending = true),
    constructPath: (code: number, [data]: [ArrayLike<number> | null], bounds: ArrayLike<number> | null) =>
      paintPath(getOperatorName(code), data, bounds),
    shadingFill: () => {
      unusedSquare = undefined;
      painting.fills.push(state.clip);
    },
    beginText: () => ([lineMatrix, lineOffset] = [IDENTITY, 0]),
    setTextMatrix: (matrix: Matrix) => ([lineMatrix, lineOffset] = [matrix, 0]),
    moveText,
    setLeadingMoveText: (x: number, y: number) => moveText(x, -(state.leading = -y)),
    nextLine: () => moveText(0, -state.leading),
    setLeading: (leading: number) => (state.leading = leading),
    setCharSpacing: (spacing: number) => (state.characterSpacing = spacing),
    setWordSpacing: (spacing: number) => (state.wordSpacing = spacing),
    setHScale: (percent: number) => (state.horizontalScale = percent / 100),
    setTextRise: (rise: number) => (state.rise = rise),
    setTextRenderingMode: (mode: number) => (state.renderingMode = mode),
    setFont,
    showText,
    paintFormXObjectBegin: (matrix: Matrix | null, rectangle: ArrayLike<number> | null) => {
      saveState();
      state.groupOpacity = Math.min(state.groupOpacity, state.opacity);
      state.opacity = 1;
      if (matrix) applyTransform(matrix);
      clipToRectangle(rectangle);
    },
    paintFormXObjectEnd: restoreState,
    beginAnnotation: (_id: string, rectangle: number[], placement: Matrix, matrix: Matrix) => {
      addDroppedPicture();
      [state, isAnnotation, sections.length] = [{ ...pageState }, true, 0];
      clipToRectangle(rectangle);
      state.matrix = multiplyMatrices(multiplyMatrices(transform, placement), matrix);
    },
    beginMarkedContent: openSection,
    beginMarkedContentProps: openSection,
    endMarkedContent: () => sections.pop(),
  };
  for (const [name, parameters] of operators) handlers[name]?.(...(parameters as never[]));
  addDroppedPicture();
  return painting;
}

let operatorNames: Map<number, string> | undefined;

export async function paintPage(
  page: PdfPage,
  isLayerVisible: (properties: unknown) => boolean,
): Promise<PagePainting> {
  operatorNames ??= new Map(Object.entries((await getResolvedPDFJS()).OPS).map(([name, code]) => [code, name]));
  const getOperatorName = (code: number): string => operatorNames?.get(code) ?? '';
  const { fnArray, argsArray } = await page.getOperatorList();
  const operators = fnArray.map((code, index): [string, unknown[]] => [getOperatorName(code), argsArray[index] ?? []]);
  const fonts = new Map<string, Font>();
  for (const [name, [id]] of operators) {
    if (name === 'dependency' && typeof id === 'string' && /^g_.*_f\w+$/.test(id) && !fonts.has(id))
      fonts.set(id, await new Promise<Font>((resolve) => page.commonObjs.get(id, resolve)));
  }
  return interpretOperators(operators, page.getViewport({ scale: 1 }), fonts, getOperatorName, isLayerVisible);
}
