import { canShareId } from './name-variants.ts';
import { normaliseId, normaliseIdWithoutZeros, normaliseName } from './names.ts';
import { isAccountScope, isLmsScope, type StudentId } from './student.ts';

export interface GradebookStudent {
  /** The one-based row number. */
  line: number;
  cells: string[];
  name: string | null;
  /** The display name, or its placeholder in anonymous marking. */
  label: string;
  /** The student's only id in each scope, so that a different one belongs to someone else. */
  ids: StudentId[];
  /** Logins, which a student may have beside another id of the same scope. */
  aliases: StudentId[];
  /** A spreadsheet has rounded one of the ids. */
  hasRoundedId: boolean;
}

export interface StudentIdentity {
  name: string | null;
  ids: StudentId[];
  /** Earlier and alternative names. */
  aliases?: string[];
}

export interface RowMatch<T> {
  row: GradebookStudent;
  /** The students that the row may belong to. */
  candidates: T[];
  /** There is exactly one candidate, who matches no other student's row. */
  isCertain: boolean;
  /** The row shares a name or an id with someone who has a different id. */
  isContradicted: boolean;
}

const getIdKey = (id: StudentId): string => `id ${id.scope} ${normaliseId(id.value)}`;
const getNameKeys = (name: string | null): string[] =>
  name && normaliseName(name) ? [`name ${normaliseName(name)}`] : [];
/** Excel strips leading zeros. Ids that differ only in those do not match, but do not rule out a name match either. */
const getLooseId = ({ value }: StudentId): string => normaliseIdWithoutZeros(value);

const findSharedLmsId = ({ ids }: StudentIdentity, row: GradebookStudent): StudentId | undefined =>
  row.ids.find(({ scope }) => isLmsScope(scope) && ids.some((id) => id.scope === scope));

function hasConflictingId(student: StudentIdentity, row: GradebookStudent): boolean {
  const conflicts = (rowId: StudentId): boolean => {
    const idsInScope = student.ids.filter(({ scope }) => scope === rowId.scope);
    // A roster may list any of a student's ids as the school id.
    const acceptedIds = (rowId.scope === 'school' ? [...row.ids, ...row.aliases] : [rowId]).map(getLooseId);
    return idsInScope.length > 0 && !idsInScope.some((id) => acceptedIds.includes(getLooseId(id)));
  };
  // The LMS imports by its own id, so that id is decisive if both sides have it.
  const lmsId = findSharedLmsId(student, row);
  return lmsId ? conflicts(lmsId) : row.ids.some(conflicts);
}

/** Rows with the same label and ids count as one student. */
function countStudents(rows: GradebookStudent[]): number {
  return new Set(rows.map(({ label, ids, line }) => (ids.length > 0 ? label + ids.map(getIdKey).join() : line))).size;
}

export function matchStudents<T extends StudentIdentity>(rows: GradebookStudent[], students: T[]): RowMatch<T>[] {
  const entriesByKey = Map.groupBy(
    rows.flatMap((row) =>
      [...[...row.ids, ...row.aliases].map(getIdKey), ...getNameKeys(row.name)].map((key) => ({ key, row })),
    ),
    ({ key }) => key,
  );
  const findRows = (keys: string[]): GradebookStudent[] => [
    ...new Set(keys.flatMap((key) => entriesByKey.get(key) ?? []).map(({ row }) => row)),
  ];

  const studentsByName = Map.groupBy(students, ({ name }) => getNameKeys(name).join());
  const studentIdKeys = new Set(students.flatMap(({ ids }) => ids.map(getIdKey)));
  const findRowsByName = ({ name, aliases = [] }: T): GradebookStudent[] => {
    const named = findRows(getNameKeys(name));
    return named.length > 0 ? named : findRows(aliases.flatMap(getNameKeys).filter((key) => !studentsByName.has(key)));
  };
  // Another section's gradebook shares few names with the class, and those are namesakes.
  const isSameClass =
    students.filter((student) => findRowsByName(student).length > 0).length * 2 >=
    Math.min(students.length, rows.length);
  const findRowsById = ({ name, ids, aliases = [] }: T): GradebookStudent[] => [
    ...new Set(
      ids.flatMap((id) =>
        findRows([getIdKey(id)]).filter(
          (row) => isAccountScope(id.scope) || [name, ...aliases].some((each) => canShareId(id.value, each, row.name)),
        ),
      ),
    ),
  ];

  const matches = students.flatMap((student) => {
    const idMatches = findRowsById(student);
    const isIdMatch = idMatches.length > 0;
    const matchedRows = isIdMatch ? idMatches : findRowsByName(student);
    const hasUniqueName =
      countStudents(matchedRows) === 1 && studentsByName.get(getNameKeys(student.name).join())!.length === 1;
    // A typed id that no student has does not block a unique name. Two ids from one LMS are two accounts.
    const isMatchedByName = (row: GradebookStudent): boolean =>
      !isIdMatch &&
      isSameClass &&
      hasUniqueName &&
      !findSharedLmsId(student, row) &&
      !row.ids.some((id) => studentIdKeys.has(getIdKey(id)));
    const consistentRows = matchedRows.filter((row) => isMatchedByName(row) || !hasConflictingId(student, row));
    const isUnique = countStudents(consistentRows) === 1;
    return matchedRows.map((row) => ({
      row,
      student,
      isIdMatch,
      isUnique,
      isConsistent: consistentRows.includes(row),
      hasOnlyConflicts: consistentRows.length === 0,
    }));
  });

  const matchesByRow = Map.groupBy(matches, ({ row }) => row);
  return rows.map((row) => {
    const rowMatches = matchesByRow.get(row) ?? [];
    const consistentMatches = rowMatches.filter(({ isConsistent }) => isConsistent);
    const idMatches = consistentMatches.filter(({ isIdMatch }) => isIdMatch);
    const bestMatches = idMatches.length > 0 ? idMatches : consistentMatches;
    return {
      row,
      candidates: bestMatches.map(({ student }) => student),
      isCertain: bestMatches.length === 1 && bestMatches[0].isUnique,
      isContradicted: bestMatches.length === 0 && rowMatches.some(({ hasOnlyConflicts }) => hasOnlyConflicts),
    };
  });
}
