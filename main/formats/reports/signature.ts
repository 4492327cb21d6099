// Detects generated files: teachers save feedback and reports beside the essays, then import that directory again.
import { crc32 } from 'node:zlib';
import type { Block } from '../documents/blocks.ts';
import type { ParsedDocument } from '../documents/paragraphs.ts';

export const SIGNATURE = 'Second Reader';
export const COMMENT_AUTHOR = 'Teacher';
export const HANDOUT_HEADINGS = {
  message: 'Feedback',
  scores: 'Scores',
  comments: 'Comments on passages',
  essay: 'Your essay',
  answers: 'Your answers',
};
/** The first and last paragraphs of what is appended to a student's own file. Unlike markup, they survive any editor. */
export const LAST_PAGE_MARKERS = { start: 'Feedback from your teacher', end: 'End of your teacher’s feedback' };

/**
 * The `lastModifiedBy` property of a generated Word file. Some editors keep that property, so it has a checksum of the
 * main part, which a student's revision changes. Release 0.1.0 wrote `SIGNATURE` alone.
 */
export const computeWordSignature = (mainXml: string): string => `${SIGNATURE} ${crc32(mainXml).toString(16)}`;

/** The title of a generated HTML page or PDF. */
export const addSignature = (title: string): string => `${title} | ${SIGNATURE}`;

export const isGeneratedFile = ({ signature = '' }: ParsedDocument): boolean =>
  signature === SIGNATURE || signature.endsWith(addSignature(''));

const getBlockText = (block: Block): string => ('text' in block ? block.text.trim() : '');
const isFirstSection = (block: Block): boolean =>
  [HANDOUT_HEADINGS.message, HANDOUT_HEADINGS.scores, HANDOUT_HEADINGS.comments].includes(getBlockText(block));

/** Removes each appended page. One whose closing paragraph was deleted extends to the end of the document. */
function removeLastPages<Item extends Block>(blocks: Item[]): Item[] {
  let isInLastPage = false;
  return blocks.filter((block, index) => {
    const text = getBlockText(block);
    const isOpening = (next: Block): boolean => isFirstSection(next) || getBlockText(next) === LAST_PAGE_MARKERS.end;
    isInLastPage ||= text === LAST_PAGE_MARKERS.start && blocks.slice(index + 1, index + 3).some(isOpening);
    if (!isInLastPage) return true;
    isInLastPage = !text.startsWith(LAST_PAGE_MARKERS.end);
    return false;
  });
}

function removeFeedback<Item extends Block>(allBlocks: Item[]): Item[] {
  const blocks = removeLastPages(allBlocks);
  // In a handout, the assignment's title and the student's name come first.
  if (!blocks.slice(1, 3).some(isFirstSection)) return blocks;
  const { essay, answers } = HANDOUT_HEADINGS;
  return blocks.slice(blocks.findIndex((block) => [essay, answers].includes(getBlockText(block))) + 1);
}

/** Extracts the essay from an edited feedback file, such as one in which a student wrote a revision. */
export function extractEssayFromHandout(document: ParsedDocument): ParsedDocument | undefined {
  const paragraphs = removeFeedback(document.paragraphs);
  if (paragraphs.length === document.paragraphs.length) return undefined;
  return { ...document, paragraphs, blocks: document.blocks && removeFeedback(document.blocks) };
}
