// Joins the blocks of a paper into one text, so that a comment on the title or on a reference needs only offsets.
import {
  getAnchoredText,
  getAnchorSource,
  type AnchoredTexts,
  type PaperBlock,
  type TextRange,
} from '../submissions/layout.ts';
import type { PassageComment } from './comments.ts';

export interface HandoutComment extends TextRange {
  body: string;
}

export interface QuotedComment {
  quotation: string;
  body: string;
}

export interface HandoutPaper {
  /** The paragraphs in the order of the page, with a blank line between them. */
  text: string;
  /** These and `comments` have offsets into `text`. */
  blocks: PaperBlock[];
  /** In the order of their passages' ends, where their numbers are shown. */
  comments: HandoutComment[];
  /** The comments whose passages are not in `text`. */
  quotedComments: QuotedComment[];
}

export function composePaper(essay: AnchoredTexts, blocks: PaperBlock[], comments: PassageComment[]): HandoutPaper {
  const paper: HandoutPaper = { text: '', blocks: [], comments: [], quotedComments: [] };
  const shifts = blocks.map(({ partIndex, ...block }) => {
    if (paper.text) paper.text += '\n\n';
    const shift = paper.text.length - block.start;
    const move = <Range extends TextRange>(range: Range): Range => ({
      ...range,
      start: range.start + shift,
      end: range.end + shift,
    });
    paper.text += getAnchorSource(essay, partIndex).slice(block.start, block.end);
    paper.blocks.push({ ...move(block), styles: block.styles?.map(move) });
    return shift;
  });
  for (const comment of comments) {
    const { partIndex, start, end, body } = comment;
    const overlaps = (block: PaperBlock): boolean =>
      block.partIndex === partIndex && block.start < end && block.end > start;
    const [first, last] = [blocks.findIndex(overlaps), blocks.findLastIndex(overlaps)];
    const range = first >= 0 && {
      start: Math.max(start, blocks[first].start) + shifts[first],
      end: Math.min(end, blocks[last].end) + shifts[last],
    };
    if (range && range.start < range.end) paper.comments.push({ ...range, body });
    else paper.quotedComments.push({ quotation: getAnchoredText(essay, comment), body });
  }
  paper.comments.sort((a, b) => a.end - b.end);
  return paper;
}
