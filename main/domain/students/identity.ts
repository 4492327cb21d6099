// Decides which stored student an imported author refers to.
import { canShareId, getShortNameKey, isNameVariant, isShortenedName, splitNameWords } from './name-variants.ts';
import { normaliseIdWithoutZeros, normaliseName } from './names.ts';
import { isAccountScope, isLmsScope, type Author, type Student, type StudentId } from './student.ts';

export interface KnownStudent extends Student {
  /** A member of one of the assignment's classes, or the author of one of its submissions. */
  isEnrolled: boolean;
  /** The student's class in the assignment, if it is known. */
  classId?: number | null;
}

/** 'teacher' is the author of an essay as the teacher typed it. */
export type AuthorSource = 'roster' | 'essay' | 'teacher';

export const getIdScope = ({ idScope }: Author): StudentId['scope'] => idScope ?? 'school';

/** Moodle's participant numbers are valid for one assignment only. */
export const isAssignmentScope = (scope: StudentId['scope']): boolean => scope === 'moodle';

const getIdKey = (scope: StudentId['scope'], value: string): string => `${scope}:${normaliseIdWithoutZeros(value)}`;
const getNameKey = (name: string | null): string => `name:${normaliseName(name ?? '')}`;
const getAliasKey = (name: string): string => `alias:${normaliseName(name)}`;
const getShortKey = (name: string): string => `short:${getShortNameKey(name)}`;
const listWordKeys = (name: string): string[] => splitNameWords(name).map((word) => `word:${word}`);
const isSameSection = (a: string, b: string): boolean => normaliseName(a) === normaliseName(b);

/** The known students, indexed by name, alias and external id. */
export class StudentIndex {
  readonly #studentsByKey = new Map<string, Set<KnownStudent>>();
  /** The students that an author of this import has matched or created. */
  readonly #matchedStudents = new Set<KnownStudent>();
  readonly #authorsByName: Map<string, Author[]>;
  /** Most names of the import are new to the class, as on another period's roster. */
  readonly #isOtherGroup: boolean;

  /** `authors` are all those of the import. */
  constructor(students: KnownStudent[], authors: Author[] = []) {
    for (const student of students) this.#indexStudent(student);
    const namedAuthors = authors.filter(({ student }) => student !== null);
    this.#authorsByName = Map.groupBy(namedAuthors, ({ student }) => getNameKey(student));
    const knownNames = [...this.#authorsByName.keys()].filter((key) => this.#getEnrolled(key).length > 0);
    this.#isOtherGroup = knownNames.length * 2 < this.#authorsByName.size;
  }

  /** Returns the only student who matches `author`: by id if its holder's name allows, else by name within the class. */
  matchAuthor(author: Author, source: AuthorSource = 'roster', classId?: number): KnownStudent | undefined {
    const idMatches = this.#findById(author);
    const matches = idMatches.length > 0 ? idMatches : this.#findByName(author, source, classId);
    return matches.length === 1 ? matches[0] : undefined;
  }

  /** Enrols `student` and indexes its current name, aliases and ids for later matches. */
  addStudent(student: KnownStudent): void {
    student.isEnrolled = true;
    this.#matchedStudents.add(student);
    this.#indexStudent(student);
  }

  #getEnrolled(key: string): KnownStudent[] {
    return [...(this.#studentsByKey.get(key) ?? [])].filter(({ isEnrolled }) => isEnrolled);
  }

  #findById(author: Author): KnownStudent[] {
    const { student: name, studentId } = author;
    if (studentId === null) return [];
    const scope = getIdScope(author);
    const holders = [...(this.#studentsByKey.get(getIdKey(scope, studentId)) ?? [])];
    const hasName = (test: (knownName: string, name: string) => boolean) => (known: KnownStudent) =>
      name !== null && [known.name, ...known.aliases].some((each) => each !== null && test(each, name));
    const isPlausible = (known: KnownStudent): boolean => {
      // Typed ids such as "1" recur across classes.
      if (name === null || known.name === null) return known.isEnrolled || isAccountScope(scope);
      if (!known.isEnrolled) return false;
      return isAccountScope(scope) || (!this.#matchedStudents.has(known) && canShareId(studentId, name, known.name));
    };
    const matches =
      [hasName((a, b) => normaliseName(a) === normaliseName(b)), hasName(isNameVariant), isPlausible]
        .map((test) => holders.filter(test))
        .find((students) => students.length > 0) ?? [];
    const enrolled = matches.filter(({ isEnrolled }) => isEnrolled);
    return enrolled.length > 0 ? enrolled : matches;
  }

  /** By name, else by alias, else by a shortened name. A student whom the import names exactly is nobody else in it. */
  #findNamesakes(name: string, source: AuthorSource): KnownStudent[] {
    const named = this.#getEnrolled(getNameKey(name));
    if (named.length > 0) return named;
    const aliased = this.#getEnrolled(getAliasKey(name));
    if (aliased.length > 0) return aliased;
    const sameEnds = this.#getEnrolled(getShortKey(name)).filter((known) => isNameVariant(known.name!, name));
    // A looser match must not make a newcomer's essay a revision of a classmate's.
    const shortened = (source === 'essay' ? listWordKeys(name) : [])
      .flatMap((key) => this.#getEnrolled(key))
      .filter(
        (known) =>
          known.essayIds.length === 0 && !this.#matchedStudents.has(known) && isShortenedName(known.name!, name),
      );
    return [...new Set([...sameEnds, ...shortened])].filter(
      (known) => !this.#authorsByName.has(getNameKey(known.name)),
    );
  }

  /** A name from another class of the assignment is a namesake, unless the student may have changed class. */
  #selectClassmates(namesakes: KnownStudent[], source: AuthorSource, classId?: number): KnownStudent[] {
    if (classId === undefined) return namesakes;
    const classmates = namesakes.filter((known) => (known.classId ?? classId) === classId);
    if (classmates.length > 0 || this.#isOtherGroup) return classmates;
    return namesakes.filter(
      (known) => !this.#matchedStudents.has(known) && (source === 'roster' || known.essayIds.length === 0),
    );
  }

  #findByName(author: Author, source: AuthorSource, classId?: number): KnownStudent[] {
    const { student: name, studentId, section } = author;
    if (name === null) return [];
    const scope = getIdScope(author);
    const allNamesakes = this.#findNamesakes(name, source);
    const namesakes = this.#selectClassmates(allNamesakes, source, classId);
    const importedNamesakes = this.#authorsByName.get(getNameKey(name)) ?? [];
    // A differing id or section is a typing error or another numbering, unless something points to a second person.
    const isSecondPerson = (known: KnownStudent, differs: (other: Author) => boolean): boolean =>
      namesakes.length > 1 ||
      this.#isOtherGroup ||
      importedNamesakes.some(differs) ||
      (source !== 'roster' && known.essayIds.length > 0);

    return namesakes.filter((known) => {
      if (studentId !== null && known.ids.some((id) => id.scope === scope)) {
        const hasOtherId = (other: Author): boolean =>
          other.studentId !== null && getIdScope(other) === scope && other.studentId !== studentId;
        return !isLmsScope(scope) && !isSecondPerson(known, hasOtherId);
      }
      if (section === undefined || (namesakes.length === 1 && allNamesakes.length > 1)) return true;
      const hasOtherSection = (other: Author): boolean => !isSameSection(other.section ?? section, section);
      // Without a section, the student could be any of the import's namesakes.
      if (known.section === null) return known.ids.length === 0 || !importedNamesakes.some(hasOtherSection);
      // An LMS's groups change between assignments.
      return isSameSection(known.section, section) || isLmsScope(scope) || !isSecondPerson(known, hasOtherSection);
    });
  }

  #indexStudent(student: KnownStudent): void {
    const keys = [
      ...student.ids.map(({ scope, value }) => getIdKey(scope, value)),
      ...student.aliases.map(getAliasKey),
    ];
    for (const key of student.name === null
      ? keys
      : [...keys, getNameKey(student.name), getShortKey(student.name), ...listWordKeys(student.name)])
      this.#studentsByKey.set(key, (this.#studentsByKey.get(key) ?? new Set()).add(student));
  }
}

/** Pairs each of `newcomers` with the member of their new class who is the same person, where that is unambiguous. */
export function matchNewcomers(newcomers: Student[], members: Student[]): [newcomer: Student, member: Student][] {
  const index = new StudentIndex(members.map((member) => ({ ...member, isEnrolled: true })));
  const pairs = newcomers.flatMap((newcomer): [Student, Student][] => {
    const id = newcomer.ids.at(-1);
    const author = { student: newcomer.name, studentId: id?.value ?? null, idScope: id?.scope ?? null };
    const member = index.matchAuthor(author, 'essay');
    return member ? [[newcomer, member]] : [];
  });
  return [...Map.groupBy(pairs, ([, member]) => member).values()].flatMap((group) => (group.length === 1 ? group : []));
}
