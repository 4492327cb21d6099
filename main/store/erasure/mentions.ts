// Occurrences of a student's name outside the student's own rows.
import { normaliseName } from '../../domain/students/names.ts';
import type { Store } from '../store.ts';

const REDACTION = '[erased]';
const FREE_TEXT_COLUMNS = [
  ['comments', 'body'],
  ['feedback', 'body'],
  ['comment_bank', 'body'],
  ['assignments', 'title'],
  ['assignment_texts', 'body'],
];
/** A shorter id would match row numbers and scores. */
const MIN_ID_LENGTH = 3;

const escapeRegExp = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
const toWholeWordPattern = (pattern: string): string =>
  `(?<![\\p{sc=Latin}\\p{N}])(?:${pattern})(?![\\p{sc=Latin}\\p{N}])`;

/** Every rotation of the words of `name`: "Ada Okafor" and "Okafor Ada". */
function listWordRotations(name: string): string[][] {
  const words = name.split(/\s+/).filter(Boolean);
  return words.map((_, index) => [...words.slice(index), ...words.slice(0, index)]);
}

/** Matches the full name. A single-word name, such as "Will", is matched case-sensitively. */
function createNamePattern(name: string): RegExp {
  const alternatives = listWordRotations(name).map((words) => words.map(escapeRegExp).join('[\\s,_-]*'));
  return new RegExp(toWholeWordPattern(alternatives.join('|')), alternatives.length > 1 ? 'giu' : 'gu');
}

export function redactName(store: Store, name: string): void {
  const pattern = createNamePattern(name);
  for (const [table, column] of FREE_TEXT_COLUMNS) {
    for (const { id, text } of store.all<{ id: number; text: string }>(
      `SELECT rowid AS id, ${column} AS text FROM ${table}`,
    )) {
      const redacted = text.replace(pattern, REDACTION);
      if (redacted !== text) store.run(`UPDATE OR REPLACE ${table} SET ${column} = ? WHERE rowid = ?`, redacted, id);
    }
  }
}

/** Deletes the import problems that mention one of `names`, or one of `ids` or `files` within `assignmentIds`. */
export function deleteMentioningProblems(
  store: Store,
  { names, ids, files, assignmentIds }: { names: string[]; ids: string[]; files: string[]; assignmentIds: number[] },
): void {
  const patterns = names.map(createNamePattern);
  // An LMS concatenates the words and strips their accents: "okaforada_4107_essay.docx".
  const keys = names
    .flatMap(listWordRotations)
    .flatMap((words) => (words.length > 1 ? normaliseName(words.join(' ')) : []));
  const idPatterns = ids
    .filter((id) => id.length >= MIN_ID_LENGTH)
    .map((id) => new RegExp(toWholeWordPattern(escapeRegExp(id)), 'iu'));
  for (const { id, assignmentId, text } of store.all<{ id: number; assignmentId: number; text: string }>(
    `SELECT id, assignment_id AS assignmentId, file_name || ' ' || message AS text FROM import_problems`,
  )) {
    const key = normaliseName(text.replaceAll(',', ' '));
    const hasName =
      patterns.some((pattern) => text.search(pattern) >= 0) || keys.some((nameKey) => key.includes(nameKey));
    const hasIdOrFile = idPatterns.some((pattern) => pattern.test(text)) || files.some((file) => text.includes(file));
    if (hasName || (hasIdOrFile && assignmentIds.includes(assignmentId)))
      store.run('DELETE FROM import_problems WHERE id = ?', id);
  }
}

/** Labels the essays that mention one of `names`. Other students' essays are reported, never modified. */
export function findMentioningEssays(store: Store, names: string[]): string[] {
  const patterns = names.map(createNamePattern);
  const labels = store.all<{ id: number }>('SELECT id FROM versions').flatMap(({ id }) => {
    const { label, text } = store.one<{ label: string; text: string }>(
      `SELECT ifnull(students.name, file_name) || ' (' || title || ')' AS label,
         concat_ws(' ', file_name, set_aside, body) AS text
       FROM versions JOIN submissions ON submissions.id = submission_id
       JOIN assignments ON assignments.id = ifnull(assignment_id, removed_from)
       LEFT JOIN students ON students.id = student_id WHERE versions.id = ?`,
      id,
    )!;
    return patterns.some((pattern) => text.search(pattern) >= 0) ? label : [];
  });
  return [...new Set(labels)];
}
