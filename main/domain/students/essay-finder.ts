// Decides whose essay a row of marks or of group labels refers to.
import type { Essay } from '../submissions/essay.ts';
import { canShareId, getShortNameKey, hasDifferentNames, isNameVariant } from './name-variants.ts';
import { normaliseId, normaliseIdWithoutZeros, normaliseName } from './names.ts';
import { isAccountScope, isLmsScope, type Author, type Student } from './student.ts';

type SheetRow = Author & { file?: string | null };

export interface EssayMatch {
  matches: Essay[];
  /** The name of the student who has the row's id, if the row names someone else. */
  idOwner?: string;
}

function indexStudents(students: Student[], getKeys: (student: Student) => string[]): (key: string) => Student[] {
  const entries = students.flatMap((student) => [...new Set(getKeys(student))].map((key) => ({ key, student })));
  const entriesByKey = Map.groupBy(entries, ({ key }) => key);
  return (key) => entriesByKey.get(key)?.map(({ student }) => student) ?? [];
}

const getFirstNonEmpty = <Item>(lists: Item[][]): Item[] => lists.find((list) => list.length > 0) ?? [];
const getFileStem = (file: string): string => normaliseName(file.replace(/\.\w{2,4}$/, '')) || file;
const listNames = ({ name, aliases }: Student): string[] => (name === null ? aliases : [name, ...aliases]);

/**
 * Returns a function that finds the essays of one of `rows`: by id, else by name, else by file name. An id that no
 * student has is ignored, unless it is all that separates the row from a namesake's.
 */
export function createEssayFinder(
  essays: Essay[],
  students: Student[],
  rows: SheetRow[],
): (row: SheetRow) => EssayMatch {
  const essaysById = new Map(essays.map((essay) => [essay.id, essay]));
  const byFile = Map.groupBy(essays, ({ file }) => file.toLowerCase());
  const byStem = Map.groupBy(essays, ({ file }) => getFileStem(file));
  const findById = indexStudents(students, ({ ids }) => ids.map(({ value }) => normaliseId(value)));
  const findByLooseId = indexStudents(students, ({ ids }) => ids.map(({ value }) => normaliseIdWithoutZeros(value)));
  const findByName = indexStudents(students, ({ name }) => (name === null ? [] : [normaliseName(name)]));
  const findByAlias = indexStudents(students, ({ aliases }) => aliases.map(normaliseName));
  const findByShortName = indexStudents(students, (student) => listNames(student).map(getShortNameKey));
  const rowsById = Map.groupBy(rows, ({ studentId }) => studentId);
  const rowsByName = Map.groupBy(rows, ({ student }) => normaliseName(student ?? ''));

  function findNamesakes({ student: name, section }: SheetRow): Student[] {
    if (name === null) return [];
    const exact = getFirstNonEmpty([findByName(normaliseName(name)), findByAlias(normaliseName(name))]);
    const inSection = exact.filter((student) => normaliseName(student.section ?? '') === normaliseName(section ?? '?'));
    const withoutMiddleNames = findByShortName(getShortNameKey(name)).filter((student) =>
      listNames(student).some((each) => isNameVariant(each, name)),
    );
    return getFirstNonEmpty([section === undefined ? [] : inSection, exact, withoutMiddleNames]);
  }

  function findEssays(matchedStudents: Student[], { file }: SheetRow): EssayMatch {
    const matches = matchedStudents.flatMap(({ essayIds }) => essayIds.flatMap((id) => essaysById.get(id) ?? []));
    const inFile = matches.filter((essay) => essay.file.toLowerCase() === file?.toLowerCase());
    return { matches: getFirstNonEmpty([inFile, matches]) };
  }

  return (row) => {
    const { student: name, studentId, idScope, file } = row;
    let namesakes = findNamesakes(row);
    if (studentId !== null) {
      const looseId = normaliseIdWithoutZeros(studentId);
      const holders = getFirstNonEmpty([findById(normaliseId(studentId)), findByLooseId(looseId)]);
      const holdsInScope = ({ ids }: Student): boolean =>
        ids.some(({ scope, value }) => scope === idScope && normaliseIdWithoutZeros(value) === looseId);
      const isSharedId = hasDifferentNames((rowsById.get(studentId) ?? []).map(({ student }) => student));
      const isPlausible = (holder: Student): boolean =>
        holder.name === null
          ? !isSharedId
          : (isAccountScope(idScope) && holdsInScope(holder) && !isSharedId) ||
            listNames(holder).some((each) => canShareId(isSharedId ? '' : studentId, each, name));
      const owners = getFirstNonEmpty([
        holders.filter((holder) => namesakes.includes(holder)),
        holders.filter((holder) => isPlausible(holder) && (namesakes.length === 0 || holdsInScope(holder))),
      ]);
      if (owners.length > 0) return findEssays(owners, row);
      const rival = isSharedId ? undefined : holders.find(holdsInScope);
      if (rival?.name) return { matches: [], idOwner: rival.name };

      const sheetNamesakes = name === null ? [] : (rowsByName.get(normaliseName(name)) ?? []);
      if (sheetNamesakes.some((other) => (other.studentId ?? studentId) !== studentId)) namesakes = [];
      if (isLmsScope(idScope)) namesakes = namesakes.filter(({ ids }) => !ids.some(({ scope }) => scope === idScope));
    }
    if (namesakes.length > 0) return findEssays(namesakes, row);

    // An essay saved as "4107.docx" is identified only by its file name.
    const fileMatches = [
      byFile.get(file?.toLowerCase() ?? '') ?? [],
      ...[studentId, name, file].map((value) => (value ? (byStem.get(getFileStem(value)) ?? []) : [])),
    ].map((matches) =>
      matches.filter((essay) => studentId === null || (essay.studentId === null && !(name && essay.student))),
    );
    return { matches: fileMatches.find((matches) => matches.length === 1) ?? getFirstNonEmpty(fileMatches) };
  };
}
