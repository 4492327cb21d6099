import { UserError } from '../../errors.ts';
import { getAnchoredText, type Anchor, type AnchoredTexts, type PaperBlock } from '../submissions/layout.ts';

export interface PassageComment extends Anchor {
  id: number;
  body: string;
}

export function checkCommentRange(essay: AnchoredTexts, anchor: Anchor): void {
  if (!getAnchoredText(essay, anchor).trim()) throw new UserError('A comment needs a passage of the essay.');
}

/** In the order of the page, where the title precedes the body. `comments` are in order within each part. */
export function sortByPage(comments: PassageComment[], blocks: PaperBlock[]): PassageComment[] {
  const getBlockIndex = ({ partIndex, start }: PassageComment): number =>
    blocks.findIndex((block) => block.partIndex === partIndex && block.end > start);
  const indices = new Map(comments.map((comment) => [comment, getBlockIndex(comment)]));
  return comments.toSorted((a, b) => indices.get(a)! - indices.get(b)!);
}
