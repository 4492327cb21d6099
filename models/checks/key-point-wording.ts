// Turns a sentence from running text into a statement that stands alone.

const CONNECTIVE =
  '(?:first|second|third|fourth|last)(?:ly| of all)?|finally|next|then|also|additionally|in addition|furthermore|moreover|' +
  'however|therefore|thus|consequently|as a result|for (?:example|instance)|in (?:conclusion|summary|short)|overall|meanwhile';
const OPENER = new RegExp(
  `^(?:(?:${CONNECTIVE}), |(?:and|but|so|also|then|finally|however|furthermore|moreover),? |I (?:think|believe)(?: that)? |` +
    '(?:another|one|the \\w+|a \\w+) (?:reason|cause|problem|obstacle|point|factor|way|effect) (?:is|was) that )',
  'i',
);

const QUOTATION_MARKS = /["“”]/g;
const QUOTATION_FRAME =
  /^[^"“”]{0,60}\b(?:text|article|passage|story|excerpt|paragraph \d+),?(?: it)? (?:states|says)[,:]? (?=["“])/i;

/** Removes connectives, the frame of a quotation and trailing separators, and capitalises the first letter. */
export function tidyStatement(sentence: string): string {
  const unframed = sentence.replace(/\s+/g, ' ').trim().replace(QUOTATION_FRAME, '');
  const hasUnpairedMark = (unframed.match(QUOTATION_MARKS) ?? []).length % 2 === 1;
  const text = (
    hasUnpairedMark || /^["“][^"“”]*["”]\.?$/.test(unframed) ? unframed.replace(QUOTATION_MARKS, '') : unframed
  )
    .replace(OPENER, '')
    .replace(OPENER, '')
    .replace(/ ?[,:;]$/, '');
  // A word such as "mRNA" keeps its case.
  return text.replace(/^\p{Ll}(?!\p{Lu})/u, (letter) => letter.toUpperCase());
}
