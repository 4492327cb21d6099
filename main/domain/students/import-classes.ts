// Decides which class each student of an import belongs to.
import { z } from 'zod';
import type { ListedAuthor } from '../submissions/extraction.ts';
import { capitaliseFirst } from '../text/normalise.ts';
import { normaliseName } from './names.ts';
import type { SchoolClass } from './roster.ts';

export const classChoicesSchema = z.object({
  /** A class's name for each `ImportGroup.section`. Null leaves new students without a class. */
  classNames: z.record(z.string(), z.string().trim().min(1, 'The class needs a name').nullable()).default({}),
  /**
   * Whether students move from another class of the assignment.
   * By default, only into a class that the teacher chose for a group that is not mixed.
   */
  shouldMove: z.boolean().optional(),
});
export type ClassChoices = z.infer<typeof classChoicesSchema>;

/** The students of an import who share a section. */
export interface ImportGroup {
  /** Empty for the students whose section the files do not give. */
  section: string;
  studentCount: number;
  /** A class that the assignment does not have yet is added to it. Null if unknown. */
  className: string | null;
  isChosen: boolean;
  /** Its known students are spread over several classes, as in a whole course's download. */
  isMixed: boolean;
  /** `className` is missing or doubtful, so the window asks for it. */
  needsChoice: boolean;
  /** The class that `section` names, else a name for a new one. */
  proposedName: string;
}

/** A student whom an import places in another class than their own. */
export interface ClassChange {
  student: string;
  fromClassName: string;
  toClassName: string;
  isMoved: boolean;
}

export interface ClassEvidence {
  /** The assignment's classes. */
  classes: (SchoolClass & { memberCount: number })[];
  /** The class of the stored student whom `author` matches. */
  findMemberClassId(author: ListedAuthor): number | undefined;
  /** The names of the dropped files and directories. */
  inputNames: string[];
}

/** A column with more distinct values gives teams, not classes. */
const MAX_SECTION_COUNT = 12;
/** A smaller group of unknown names may be a few latecomers. */
const MIN_CLASS_SIZE = 5;
const MAJORITY_SHARE = 0.8;
const PERIOD =
  /(?<!\p{L})(?:p|per|period|block|hour|section)[\s._-]{0,3}0?(\d\d?)(?!\d)|(?<!\d)(\d\d?)(?:st|nd|rd|th)(?= (?:period|hour|block)|$)|^0?(\d\d?)$/iu;

const getPeriod = (name: string): string | undefined => PERIOD.exec(name)?.slice(1).find(Boolean);
const toWordKey = (name: string): string => ` ${(name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join(' ')} `;
const getOnlyItem = <Item>(items: Item[]): Item | undefined => (items.length === 1 ? items[0] : undefined);

/** The only class that `label` names: "P3" and "ENG10 - Period 3" both name "English 10, period 3". */
export function findNamedClass<Class extends SchoolClass>(classes: Class[], label: string): Class | undefined {
  const [key, period] = [toWordKey(label), getPeriod(label)];
  const tests = [
    (name: string): boolean => toWordKey(name) === key,
    (name: string): boolean => key.trim() !== '' && toWordKey(name).endsWith(key),
    (name: string): boolean => key.includes(toWordKey(name)),
    (name: string): boolean => period !== undefined && getPeriod(name) === period,
  ];
  return tests.map((test) => getOnlyItem(classes.filter(({ name }) => test(name)))).find(Boolean);
}

/** Returns a function that gives the `ImportGroup.section` of each of `authors`. */
export function createSectionReader(authors: ListedAuthor[]): (author: ListedAuthor) => string {
  const getLabel = ({ section, listedSection }: ListedAuthor): string => listedSection ?? section ?? '';
  const labelled = authors.filter(getLabel);
  const labels = [...new Set(labelled.map(getLabel))];
  if (labels.length > MAX_SECTION_COUNT) return () => '';
  // A file that the roster of one section does not list came with that section all the same.
  if (labels.length === 1) return () => labels[0];
  const labelsById = new Map(labelled.map((author) => [author.studentId, getLabel(author)]));
  return (author) => getLabel(author) || ((author.studentId && labelsById.get(author.studentId)) ?? '');
}

/** "period 2" alone would be the name of another course's class too. */
function proposeName({ classes }: ClassEvidence, section: string): string {
  const named = findNamedClass(classes, section);
  if (named) return named.name;
  if (!/^(?:(?:period|block|hour|section) )?\S{1,3}$/i.test(section)) return section;
  const course = classes[0].name
    .replace(PERIOD, '')
    .replace(/[\s,–-]{1,5}$/, '')
    .replace(/ (?:period|hour|block)$/i, '');
  return course ? `${course}, ${section}` : capitaliseFirst(section);
}

/** The value that at least `MAJORITY_SHARE` of `classIds` have. */
function findMajorityId(classIds: number[]): number | undefined {
  return [...Map.groupBy(classIds, (id) => id)].find(([, ids]) => ids.length >= classIds.length * MAJORITY_SHARE)?.[0];
}

function inferClass(
  evidence: ClassEvidence,
  section: string,
  authors: ListedAuthor[],
): Pick<ImportGroup, 'className' | 'needsChoice'> {
  const { classes, findMemberClassId, inputNames } = evidence;
  const named = section === '' ? undefined : findNamedClass(classes, section);
  if (named) return { className: named.name, needsChoice: false };
  const knownIds = authors.flatMap((author) => findMemberClassId(author) ?? []);
  if (classes.length === 1) {
    const isOtherGroup = authors.length >= MIN_CLASS_SIZE && knownIds.length < authors.length * (1 - MAJORITY_SHARE);
    const isOtherPeriod = Boolean(getPeriod(section) && getPeriod(classes[0].name)) && knownIds.length === 0;
    const needsChoice = isOtherPeriod || (isOtherGroup && classes[0].memberCount >= MIN_CLASS_SIZE);
    return { className: classes[0].name, needsChoice };
  }
  const isMostlyKnown = knownIds.length * 2 >= authors.length;
  const inferred = isMostlyKnown
    ? classes.find(({ id }) => id === findMajorityId(knownIds))
    : getOnlyItem([...new Set(inputNames.flatMap((name) => (section === '' && findNamedClass(classes, name)) || []))]);
  return { className: inferred?.name ?? null, needsChoice: !inferred && knownIds.length < authors.length };
}

/** `authors` are those of the import's essays, and the students whom its rosters list. */
export function planImportGroups(
  authors: ListedAuthor[],
  evidence: ClassEvidence,
  { classNames }: ClassChoices,
): ImportGroup[] {
  const getStudentKey = ({ student, studentId }: ListedAuthor, index: number): string | number =>
    studentId ?? (student === null ? index : normaliseName(student));
  const groups = [...Map.groupBy(authors, createSectionReader(authors))].map(([section, members]): ImportGroup => {
    const students = [...Map.groupBy(members, getStudentKey).values()].map(([author]) => author);
    const isChosen = Object.hasOwn(classNames, section);
    const knownIds = students.flatMap((student) => evidence.findMemberClassId(student) ?? []);
    return {
      section,
      studentCount: students.length,
      ...(isChosen ? { className: classNames[section], needsChoice: false } : inferClass(evidence, section, students)),
      isChosen,
      isMixed: section === '' && knownIds.length > 0 && findMajorityId(knownIds) === undefined,
      proposedName: proposeName(evidence, section),
    };
  });
  return groups.sort((a, b) => a.section.localeCompare(b.section, undefined, { numeric: true }));
}
