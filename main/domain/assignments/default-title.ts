// Decides which assignment a command without --title belongs to.

const SHINGLE_WORDS = 5;
/** A revision keeps at least this share of its shingles from the earlier text; essays on another prompt share almost none. */
const MIN_SHARED_SHINGLES = 0.1;
/** With fewer essays, every one of them may have been rewritten. */
const MIN_CLASS_SIZE = 3;

/** "essays", then "week2/essays" and so on: the first that is not in `takenTitles`, else a numbered one. */
export function chooseUnusedTitle(name: string, parentNames: string[], takenTitles: Set<string>): string {
  let title = name;
  for (const parentName of parentNames.toReversed()) if (takenTitles.has(title)) title = `${parentName}/${title}`;
  for (let number = 2; takenTitles.has(title); number++) title = `${name} (${number})`;
  return title;
}

/** Whether most texts of each list are in the other, as when a directory has been moved. */
export function haveSameEssays(texts: string[], storedTexts: string[]): boolean {
  const [incoming, stored] = [new Set(texts), new Set(storedTexts)];
  return incoming.intersection(stored).size * 2 > Math.max(incoming.size, stored.size);
}

/** Every run of `wordCount` words, in lower case and without punctuation. */
export function listShingles(text: string, wordCount: number): string[] {
  const words = text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  const count = Math.max(1, words.length - wordCount + 1);
  return Array.from({ length: count }, (_, index) => words.slice(index, index + wordCount).join(' '));
}

const listLongShingles = (text: string): string[] => listShingles(text, SHINGLE_WORDS);

/** Whether the shorter of two texts has enough of the other's wording to be a draft or a revision of it. */
export function isRevision(a: string, b: string): boolean {
  const [shinglesA, shinglesB] = [new Set(listLongShingles(a)), new Set(listLongShingles(b))];
  return shinglesA.intersection(shinglesB).size >= Math.min(shinglesA.size, shinglesB.size) * MIN_SHARED_SHINGLES;
}

/** Whether no text is a stored one or a revision of one, as when a new download has taken the name of the last. */
export function areUnrelatedEssays(texts: string[], storedTexts: string[]): boolean {
  if (Math.min(texts.length, storedTexts.length) < MIN_CLASS_SIZE) return false;
  if (!new Set(texts).isDisjointFrom(new Set(storedTexts))) return false;
  const storedShingles = new Set(storedTexts.flatMap(listLongShingles));
  return texts
    .map(listLongShingles)
    .every(
      (shingles) =>
        shingles.filter((shingle) => storedShingles.has(shingle)).length < shingles.length * MIN_SHARED_SHINGLES,
    );
}
