// Recognises one student across the workspace and its backups.
import { normaliseName } from './names.ts';

/** The values that identify a student in one database. */
export interface StudentIdentifiers {
  rowId: number;
  name: string | null;
  /** External ids. */
  ids: string[];
  /** Each version's `VERSION_STAMP`. */
  stamps: string[];
  /** Each version's import hash, which is equal when a file is imported again. */
  importHashes: string[];
  /** The rows and names that the student had before a merge or a correction. `name` is empty for a nameless row. */
  aliases?: { rowId: number; name: string }[];
  /** The stamps of versions that a backup gives to this student, and a newer file to someone else. */
  foreignStamps?: string[];
}

export interface FoundStudent {
  name: string | null;
  ids: string[];
  classes: string[];
  essayCount: number;
  /** The student has been deleted from the workspace, but is still in a backup. */
  onlyInBackups: boolean;
  /** From every database file that contains the student. */
  identifiers: StudentIdentifiers[];
}

const splitWords = (text: string): string[] =>
  text
    .split(/[\s,-]+/)
    .map(normaliseName)
    .filter(Boolean);

export const listStudentNames = ({ name, aliases = [] }: StudentIdentifiers): string[] =>
  [name ?? '', ...aliases.map((alias) => alias.name)].filter((each) => each.trim());

const hasId = ({ ids }: StudentIdentifiers, query: string): boolean =>
  ids.some((id) => id.toLowerCase() === query.toLowerCase());

export function matchesStudentQuery(student: StudentIdentifiers, query: string): boolean {
  const queryWords = splitWords(query);
  const matchesName = (name: string): boolean =>
    queryWords.every((word) => splitWords(name).some((nameWord) => nameWord.startsWith(word)));
  return hasId(student, query) || (queryWords.length > 0 && listStudentNames(student).some(matchesName));
}

/** Whether `query` is one of the student's current ids, or their whole current name in any word order. */
export function isExactMatch({ identifiers: [current] }: FoundStudent, query: string): boolean {
  const getKey = (text: string): string => splitWords(text).sort().join(' ');
  return hasId(current, query) || (current.name !== null && getKey(current.name) === getKey(query));
}

const hasOverlap = (a: string[], b: string[]): boolean => a.some((value) => b.includes(value));

const haveSameName = (a: StudentIdentifiers, b: StudentIdentifiers): boolean =>
  a.name !== null && b.name !== null && normaliseName(a.name) === normaliseName(b.name);

/** Whether `record` is the row that `alias` was taken from. */
export const isAliasOf = (alias: { rowId: number; name: string }, record: StudentIdentifiers): boolean =>
  alias.rowId === record.rowId && alias.name === (record.name ?? '');

const hasAliasOf = (student: StudentIdentifiers, record: StudentIdentifiers): boolean =>
  student.aliases?.some((alias) => isAliasOf(alias, record)) ?? false;

/**
 * Requires two of four identifiers to match, since none is sufficient alone: row ids are reused, names change and
 * repeat, external ids such as "1" recur across sheets, and an essay may have been assigned to the wrong student.
 */
export function isSameStudent(a: StudentIdentifiers, b: StudentIdentifiers): boolean {
  if (hasAliasOf(a, b) || hasAliasOf(b, a)) return true;
  const sharesEssay = hasOverlap(a.stamps, b.stamps) || hasOverlap(a.importHashes, b.importHashes);
  const matchCount = Number(a.rowId === b.rowId) + Number(hasOverlap(a.ids, b.ids)) + Number(sharesEssay);
  if (matchCount === 0) return false;
  if (haveSameName(a, b)) return true;
  return matchCount >= 2 && (sharesEssay || a.name === null || b.name === null);
}
