// The essay's texts and layout as the screen shows them.
import type { Grade } from '../../main/domain/grades/grade.ts';
import type { EssayText } from '../../main/domain/submissions/essay.ts';
import type { PaperBlock } from '../../main/domain/submissions/layout.ts';
import { MASK_CHARACTER, maskAuthor } from '../class/anonymity.ts';
import type { Passage } from './highlight-edits.ts';

export type PaperTexts = Pick<EssayText, 'text' | 'excludedParts'>;

/** The body, or the text of the excluded part at `partIndex`. */
export const getPartText = ({ text, excludedParts }: PaperTexts, partIndex: number | undefined): string =>
  (partIndex === undefined ? text : excludedParts[partIndex]?.text) ?? '';

export const getPassageText = (essay: PaperTexts, { partIndex, start, end }: Passage): string =>
  getPartText(essay, partIndex).slice(start, end);

/** Masks the author in every part, and all of the name block, which identifies the author in more ways than by name. */
export function maskParts({ excludedParts }: PaperTexts, grade: Grade | undefined): PaperTexts['excludedParts'] {
  return excludedParts.map(({ kind, text }) => ({
    kind,
    text: kind === 'heading' || !grade ? MASK_CHARACTER.repeat(text.length) : maskAuthor(text, grade),
  }));
}

export type SectionKind = 'body' | 'opening' | 'contents' | 'references' | 'footnotes';

function getSectionKind({ excludedParts }: PaperTexts, { partIndex, kind }: PaperBlock): SectionKind {
  if (partIndex === undefined) return 'body';
  if (kind === 'footnote') return 'footnotes';
  const partKind = excludedParts[partIndex].kind;
  return partKind === 'contents' || partKind === 'references' ? partKind : 'opening';
}

function groupConsecutive<Key>(blocks: PaperBlock[], getKey: (block: PaperBlock) => Key): [Key, PaperBlock[]][] {
  const groups: [Key, PaperBlock[]][] = [];
  for (const block of blocks) {
    const key = getKey(block);
    if (groups.at(-1)?.[0] !== key) groups.push([key, []]);
    groups.at(-1)![1].push(block);
  }
  return groups;
}

export const groupIntoSections = (essay: PaperTexts, blocks: PaperBlock[]): [SectionKind, PaperBlock[]][] =>
  groupConsecutive(blocks, (block) => getSectionKind(essay, block));

/** Each list or block quotation with the tag of its container, and the other blocks with none. */
export const groupIntoContainers = (blocks: PaperBlock[]): ['ul' | 'blockquote' | null, PaperBlock[]][] =>
  groupConsecutive(blocks, ({ kind }) => (kind === 'list-item' ? 'ul' : kind === 'quotation' ? 'blockquote' : null));
