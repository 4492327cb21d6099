export function countMatches(text: string, pattern: RegExp): number {
  let count = 0;
  while (pattern.test(text)) count++;
  return count;
}

/** Counts runs of non-space characters, as word processors do. Every word count that a teacher sees comes from here. */
export function countWords(text: string): number {
  return countMatches(text, /\S+/g);
}
