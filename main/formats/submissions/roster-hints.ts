// Finds a file's author on a roster when the file has no full name: by an id, a login or one word of the name.
import { splitNameWords } from '../../domain/students/name-variants.ts';
import { normaliseIdWithoutZeros, normaliseName } from '../../domain/students/names.ts';
import type { Author } from '../../domain/students/student.ts';
import { splitNameFragments } from './name-detection.ts';
import type { ExtractedSubmission } from './submission.ts';

/** A shorter number in a file's name is often a year, a date or a course. */
const MIN_ID_LENGTH = 5;
const TOKEN_SEPARATOR = /[^\p{L}\p{N}.@]+/u;

function listIdKeys({ studentId, idScope }: Author): string[] {
  const id = studentId ?? '';
  const forms = idScope === 'email' ? [id, id.split('@')[0]] : [id];
  return forms.filter(({ length }) => length >= MIN_ID_LENGTH).map(normaliseIdWithoutZeros);
}

/** For Ana Lopez: "ana", "lopez", "alopez" and "lopeza". */
function listNameKeys({ student }: Author): string[] {
  const words = splitNameWords(student ?? '');
  if (words.length < 2) return words;
  const [given, family] = [words[0], words.at(-1)!];
  return [given, family, given[0] + family, family + given[0]];
}

function indexRoster(roster: Author[], listKeys: (entry: Author) => string[]): (keys: string[]) => Author[] {
  const byKey = Map.groupBy(
    roster.flatMap((entry) => listKeys(entry).map((key) => ({ key, entry }))),
    ({ key }) => key,
  );
  return (keys) => [...new Set(keys.flatMap((key) => byKey.get(key) ?? []).map(({ entry }) => entry))];
}

/**
 * Returns a function that gives the one student whom a file's name or heading indicates. A word that the text also has
 * may be its subject, and one word never indicates a student for whom `hasNamedFile` is true.
 */
function createHintLookup(
  roster: Author[],
  hasNamedFile: (entry: Author) => boolean,
): (submission: ExtractedSubmission) => Author | undefined {
  const [findById, findByWord] = [listIdKeys, listNameKeys].map((listKeys) => indexRoster(roster, listKeys));
  return ({ path, essay }) => {
    if (!path || roster.length === 0) return undefined;
    const { text: body = '', excludedParts = [] } = essay ?? {};
    const stem = path.at(-1)!.replace(/\.\w{1,5}$/, '');
    const headings = excludedParts.flatMap(({ kind, text }) => (kind === 'heading' ? text : []));
    const labels = [stem, ...headings];
    const idHolders = findById(labels.flatMap((label) => label.split(TOKEN_SEPARATOR)).map(normaliseIdWithoutZeros));
    if (idHolders.length > 0) return idHolders.length === 1 ? idHolders[0] : undefined;

    const [first, second] = excludedParts;
    const textWords = new Set(body.toLowerCase().split(/\P{L}+/u));
    const words = [...splitNameFragments(stem), ...(second?.kind === 'heading' ? [first.text] : [])].filter(
      (word) => !word.includes(' ') && !textWords.has(word.toLowerCase()),
    );
    const holders = findByWord(words.map(normaliseName));
    return holders.length === 1 && !hasNamedFile(holders[0]) ? holders[0] : undefined;
  };
}

/** Gives an author to each file that has none and that `findOnRoster` does not match, if a hint indicates one. */
export function inferAuthorsFromHints(
  submissions: ExtractedSubmission[],
  roster: Author[],
  findOnRoster: (submission: ExtractedSubmission) => Author | undefined,
): ExtractedSubmission[] {
  const matches = submissions.map(findOnRoster);
  const matchedEntries = new Set(matches);
  const findByHint = createHintLookup(roster, (entry) => matchedEntries.has(entry));
  return submissions.map((submission, index) => {
    const { student, studentId } = submission.author;
    const author = (matches[index] ?? student ?? studentId) ? undefined : findByHint(submission);
    return author ? { ...submission, author } : submission;
  });
}
