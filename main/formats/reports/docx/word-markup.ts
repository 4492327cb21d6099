// Writes WordprocessingML. Word rejects properties that are out of the schema's order.
import { escapeUTF8 } from 'entities';
import {
  CELL_PADDING,
  COLOURS,
  isTable,
  PAGE_MARGIN,
  type Block,
  type Cell,
  type Paragraph,
  type ParagraphStyle,
  type Run,
  type Table,
} from '../handout-content.ts';
import { COMMENT_AUTHOR } from '../signature.ts';

/** Lengths are in points. */
export interface WordPage {
  width: number;
  height: number;
  /** Strict OOXML names the sides "start" and "end", and requires a unit on a table's lengths. */
  isStrict: boolean;
}

const FONT = '<w:rFonts w:ascii="Calibri" w:hAnsi="Calibri"/>';
const RIGHT_TO_LEFT = /^[^\p{L}]*[\p{sc=Arabic}\p{sc=Hebrew}]/u;

const toTwips = (points: number): number => Math.round(points * 20);
const formatSwitch = (name: string, isOn = false): string => `<w:${name} w:val="${Number(isOn)}"/>`;

/** Word rejects a file that contains a character that is invalid in XML. */
const formatText = (text: string): string =>
  `<w:t xml:space="preserve">${escapeUTF8(text.toWellFormed().replace(/[\p{Cc}\uFFFE\uFFFF]/gu, ' '))}</w:t>`;

/** This and `formatCommentEnd` return top-level elements, so that a caller can declare the namespace on each. */
export const formatCommentStart = (id: number): string[] => [`<w:commentRangeStart w:id="${id}"/>`];

export const formatCommentEnd = (id: number): string[] => [
  `<w:commentRangeEnd w:id="${id}"/>`,
  `<w:r><w:commentReference w:id="${id}"/></w:r>`,
];

export function formatComment(id: number, body: string): string {
  const paragraphs = body.split(/\r?\n/).map((line, index) => {
    const reference = index === 0 ? '<w:r><w:annotationRef/></w:r>' : '';
    const isRightToLeft = RIGHT_TO_LEFT.test(line);
    const spacing = '<w:spacing w:after="0" w:line="240" w:lineRule="auto"/><w:ind w:firstLine="0"/>';
    const run = `<w:r><w:rPr><w:sz w:val="20"/>${isRightToLeft ? '<w:rtl/>' : ''}</w:rPr>${formatText(line)}</w:r>`;
    return `<w:p><w:pPr>${isRightToLeft ? '<w:bidi/>' : ''}${spacing}</w:pPr>${reference}${run}</w:p>`;
  });
  return `<w:comment w:id="${id}" w:author="${COMMENT_AUTHOR}" w:initials="${COMMENT_AUTHOR[0]}">${paragraphs.join('')}</w:comment>`;
}

/** Every property is stated, because the student's default style may be double-spaced, indented or bold. */
function formatRun(run: Run, { size, isBold, colour = 'auto' }: ParagraphStyle): string {
  const { text, startingComments = [], endingComments = [], script } = run;
  if (!text) return '';
  const properties = [
    FONT,
    formatSwitch('b', isBold ?? run.isBold),
    formatSwitch('i', run.isItalic),
    `<w:color w:val="${colour}"/><w:sz w:val="${size * 2}"/><w:szCs w:val="${size * 2}"/>`,
    run.isUnderlined ? '<w:u w:val="single"/>' : '',
    script ? `<w:vertAlign w:val="${script}script"/>` : '',
  ];
  return [
    ...startingComments.flatMap(formatCommentStart),
    `<w:r><w:rPr>${properties.join('')}</w:rPr>${formatText(text)}</w:r>`,
    ...endingComments.flatMap(formatCommentEnd),
  ].join('');
}

const getSideNames = ({ isStrict }: WordPage): [string, string] => (isStrict ? ['start', 'end'] : ['left', 'right']);

function formatParagraph({ runs, style, alignment, indent = 0 }: Paragraph, page: WordPage): string {
  const { size, lineHeight, spaceBefore = 0, spaceAfter, headingLevel } = style;
  const [left, right] = getSideNames(page);
  const isRightToLeft = RIGHT_TO_LEFT.test(runs.map(({ text }) => text).join(''));
  const properties = [
    formatSwitch('keepNext', headingLevel !== undefined),
    formatSwitch('bidi', isRightToLeft),
    `<w:spacing w:before="${toTwips(spaceBefore)}" w:after="${toTwips(spaceAfter)}" w:line="${toTwips(size * lineHeight)}" w:lineRule="atLeast"/>`,
    `<w:ind w:${left}="${toTwips(indent)}" w:${right}="0" w:firstLine="0"/>`,
    `<w:jc w:val="${alignment === 'right' ? right : (alignment ?? left)}"/>`,
    headingLevel ? `<w:outlineLvl w:val="${headingLevel - 1}"/>` : '',
    `<w:rPr><w:sz w:val="${size * 2}"/></w:rPr>`,
  ];
  return `<w:p><w:pPr>${properties.join('')}</w:pPr>${runs.map((run) => formatRun(run, style)).join('')}</w:p>`;
}

function formatTable({ columnWidths, rows }: Table, page: WordPage): string {
  const [left, right] = getSideNames(page);
  const textWidth = page.width - 2 * PAGE_MARGIN;
  const formatWidth = (name: string, points: number): string =>
    `<w:${name} w:w="${page.isStrict ? `${points.toFixed(2)}pt` : toTwips(points)}" w:type="dxa"/>`;
  const sides = ['top', left, 'bottom', right];
  const formatBorders = (names: string[], eighths: number, colour: string): string =>
    names.map((name) => `<w:${name} w:val="single" w:sz="${eighths}" w:space="0" w:color="${colour}"/>`).join('');
  const reachedProperties = `<w:tcBorders>${formatBorders(sides, 12, COLOURS.accent)}</w:tcBorders><w:shd w:val="clear" w:color="auto" w:fill="${COLOURS.reached}"/>`;
  const formatCell = ({ paragraphs, isReached }: Cell, index: number): string =>
    `<w:tc><w:tcPr>${formatWidth('tcW', textWidth * columnWidths[index])}${isReached ? reachedProperties : ''}</w:tcPr>${paragraphs.map((paragraph) => formatParagraph(paragraph, page)).join('')}</w:tc>`;
  const properties = [
    formatWidth('tblW', textWidth),
    `<w:tblBorders>${formatBorders([...sides, 'insideH', 'insideV'], 4, COLOURS.rule)}</w:tblBorders>`,
    '<w:tblLayout w:type="fixed"/>',
    `<w:tblCellMar>${sides.map((side) => formatWidth(side, CELL_PADDING)).join('')}</w:tblCellMar>`,
  ];
  const grid = columnWidths.map((share) => `<w:gridCol w:w="${toTwips(textWidth * share)}"/>`);
  const formatRow = (cells: Cell[]): string => {
    // Word cuts off a row that may not split and is taller than the page.
    const isShort = cells.every(({ paragraphs }) => countCharacters(paragraphs) < 500 && paragraphs.length < 20);
    return `<w:tr>${isShort ? '<w:trPr><w:cantSplit/></w:trPr>' : ''}${cells.map(formatCell).join('')}</w:tr>`;
  };
  return `<w:tbl><w:tblPr>${properties.join('')}</w:tblPr><w:tblGrid>${grid.join('')}</w:tblGrid>${rows.map(formatRow).join('')}</w:tbl>`;
}

const countCharacters = (paragraphs: Paragraph[]): number =>
  paragraphs.flatMap(({ runs }) => runs).reduce((sum, { text }) => sum + text.length, 0);

/** The opening and closing tags of a paragraph that is one point high, around a section's properties if it ends one. */
export const EMPTY_PARAGRAPH = [
  '<w:p><w:pPr><w:spacing w:before="0" w:after="0" w:line="20" w:lineRule="exact"/><w:rPr><w:sz w:val="2"/></w:rPr>',
  '</w:pPr></w:p>',
];

/** The top-level elements of one section, ending with its properties. */
export function formatSection(blocks: Block[], page: WordPage): string[] {
  const [width, height, margin] = [page.width, page.height, PAGE_MARGIN].map(toTwips);
  return [
    // Adjacent tables would merge, and a body must end with a paragraph.
    ...blocks.flatMap((block) =>
      isTable(block) ? [formatTable(block, page), EMPTY_PARAGRAPH.join('')] : formatParagraph(block, page),
    ),
    `<w:sectPr><w:type w:val="nextPage"/><w:pgSz w:w="${width}" w:h="${height}"${width > height ? ' w:orient="landscape"' : ''}/><w:pgMar w:top="${margin}" w:right="${margin}" w:bottom="${margin}" w:left="${margin}" w:header="560" w:footer="560" w:gutter="0"/><w:cols w:space="720"/></w:sectPr>`,
  ];
}
