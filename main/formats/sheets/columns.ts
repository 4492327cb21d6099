import { joinName, toDisplayName } from '../../domain/students/names.ts';
import type { Author } from '../../domain/students/student.ts';
import type { ColumnChoice } from '../../domain/submissions/extraction.ts';
import { sanitiseName } from '../../domain/text/control-characters.ts';
import { normaliseText } from '../../domain/text/normalise.ts';
import { normaliseTitle } from '../../domain/text/titles.ts';
import { findStatisticRows, findSummaryLabel, isAmbiguousLabel } from './summary-rows.ts';

/** Patterns for the output of `normaliseTitle`. The first match determines the role. */
const ROLES = {
  given: /^(?:student|pupil|your|whatisyour)?(?:legal)?(?:first|given|fore)names?$|^(?:first|vorname|prénom)$/,
  family: /^(?:student|pupil|your|whatisyour)?(?:legal)?(?:last|family|sur)names?$|^(?:last|nachname|apellidos?)$/,
  name: /^(?:(?:please)?(?:enter|type|write)|whatis|whats)?(?:students?|pupils?|learner|your)?(?:full|legal|display|firstandlast|firstlast)?names?(?:firstandlast|firstlast|lastfirst|ofstudent|here)?$|^(?:student|pupil|learner|author|writer|last(?:name)?first(?:name)?(?:middle|mi?)?|first(?:name)?(?:and)?last(?:name)?|surname(?:and)?forename|forenamesurname|nom|nombre|naam|schüler)$/,
  id: /^(?:your)?(?:(?:student|pupil|learner|school|candidate|uniqueuser|user)(?:id|number|no|num|idnumber)|idnumber|sid|(?:local|perm|orgdefined)id|adno|admission(?:number|no)|roll(?:number|no))$/,
  bareId: /^(?:id|identifier)$/,
  email: /^(?:your)?(?:student|school)?e?mail(?:address)?$/,
  username: /^(?:username|login|sisloginid)$/,
  file: /^(?:essay)?file(?:name)?$/,
  time: /^(?:timestamp|completiontime|submitted(?:at|on)?|datesubmitted|zeitstempel|horodateur|marcatemporal)$/,
  essay:
    /^(?:student|your|full|final)?(?:essay|text|response|answer|submission|writing|composition|body|aufsatz)(?:text|body|\d*)$/,
  total: /^(?:total|sum$|average|mean$|percent|%|outof|max(?:imum)?(?:points|score|grade)?$|pointspossible)|total$|%$/,
  remark: /^(?:teachers?)?(?:comments?|feedback|notes?|remarks?|flags)|(?:comments?|feedback)$/,
  detail:
    /^(?:(?:class)?(?:period|section|group|block|hour)|class|year(?:group)?|gradelevel|age|room|term|teacher|date|starttime|lastmodified.*|status|modelscores|words?(?:count)?|length|attempt|version|no|nr|row|index||(?:essay)?title|topic|prompt(?:name|text)?|assignment|source(?:text)?\d*|(?:essay|text|prompt|response|submission|(?:student)?sis(?:user)?|integration)(?:id|set))$/,
} as const;

export type ColumnRole = keyof typeof ROLES;

export function getColumnRole(title: string): ColumnRole | undefined {
  if (title.length > 80) return undefined;
  const key = normaliseTitle(
    title.replace(/(?<=\S ?)\([^()]*\)\W*$/, '').replace(/(?<=^(?:student|pupil|candidate) ?)#/i, 'number'),
  );
  const role = (Object.keys(ROLES) as ColumnRole[]).find((candidate) => ROLES[candidate].test(key));
  // These two patterns match on the first or last word, so they could also match a form's question.
  return (role === 'total' || role === 'remark') && (title.includes('?') || title.split(' ').length > 5)
    ? undefined
    : role;
}

const CHOICES: Record<keyof ColumnChoice, { title: string; roles: ColumnRole[] }> = {
  essay: { title: 'Essay', roles: ['essay'] },
  name: { title: 'Student', roles: ['name', 'given', 'family'] },
  id: { title: 'Student ID', roles: ['id', 'bareId', 'email', 'username'] },
};

/** Retitles each column in `choice` so that it gets the chosen role, and any other column with that role "Notes". */
export function applyColumnChoice(header: string[], choice: Partial<ColumnChoice>): string[] {
  const chosenFields = Object.keys(choice) as (keyof ColumnChoice)[];
  return header.map((title, index) => {
    const chosenField = chosenFields.find((field) => choice[field] === index);
    if (chosenField) return CHOICES[chosenField].title;
    return chosenFields.some((field) => CHOICES[field].roles.includes(getColumnRole(title)!)) ? 'Notes' : title;
  });
}

const PARTICIPANT = /^(?:part[ie]cipante?|teilnehmer(?:\/in)?|deelnemer|uczestnik|delta[gk][ae]re?) ?\d+$/i;
const IDENTITY_ROLES: (ColumnRole | undefined)[] = ['given', 'family', 'name', 'id', 'email', 'username', 'file'];

export function isIdentityTitle(title: string): boolean {
  const role = getColumnRole(title);
  return role === 'bareId' || IDENTITY_ROLES.includes(role);
}

/** Assigns a role to each column of one sheet, and reads the author from a row. */
export class SheetColumns {
  readonly roles: (ColumnRole | undefined)[];
  /** The LMS that exported the sheet, or null. */
  readonly lms: Author['idScope'];
  readonly idIndex: number;
  readonly nameIndex: number;
  /** The name column's title puts the family name first. */
  readonly #isFamilyFirst: boolean;

  constructor(header: string[], firstRow: string[] = []) {
    this.roles = header.map(getColumnRole);
    const keys = header.map(normaliseTitle);
    const hasTitle = (key: RegExp): boolean => keys.some((title) => key.test(title));
    // Microsoft Forms numbers its responses in a column called ID.
    const bareIdIndex = hasTitle(/^starttime$/) ? -1 : this.findIndex('bareId');
    // Moodle localises its titles, so the worksheet is also detected by its first cell.
    const isMoodleWorksheet =
      PARTICIPANT.test(firstRow[0] ?? '') && (keys[0] === 'identifier' || header.length >= 8) && !hasTitle(/^essay$/);
    this.lms = null;
    this.idIndex = this.findIndex('id') >= 0 ? this.findIndex('id') : bareIdIndex;
    this.nameIndex = isMoodleWorksheet && keys[0] !== 'identifier' ? 1 : this.findIndex('name');
    this.#isFamilyFirst = /(?:last|surname).*(?:first|forename)/.test(keys[this.nameIndex] ?? '');
    if (isMoodleWorksheet) {
      [this.lms, this.idIndex] = ['moodle', 0];
    } else if (
      bareIdIndex >= 0 &&
      (hasTitle(/^sis(?:user|login)id$/) || keys.join().startsWith('student,id,section'))
    ) {
      [this.lms, this.idIndex] = ['canvas', bareIdIndex];
    } else if (hasTitle(/^username$/) && hasTitle(/^(?:lastaccess|availability)$|totalpts/)) {
      [this.lms, this.idIndex] = ['blackboard', keys.indexOf('username')];
    } else if (hasTitle(/^uniqueuserid$/)) {
      [this.lms, this.idIndex] = ['schoology', keys.indexOf('uniqueuserid')];
    }
  }

  findIndex(role: ColumnRole): number {
    return this.roles.indexOf(role);
  }

  getCell(cells: string[], role: ColumnRole): string {
    return normaliseText(sanitiseName(cells[this.findIndex(role)] ?? ''));
  }

  get identifiesStudents(): boolean {
    return (
      this.idIndex >= 0 ||
      (['name', 'given', 'family', 'email', 'username'] as const).some((role) => this.findIndex(role) >= 0)
    );
  }

  #findSummaryLabel(cells: string[]): string | undefined {
    const isIdentity = (index: number): boolean =>
      index === this.idIndex || index === this.nameIndex || IDENTITY_ROLES.includes(this.roles[index]);
    return findSummaryLabel(
      cells,
      cells.filter((_, index) => isIdentity(index)),
      cells.filter((_, index) => this.roles[index] !== 'remark'),
    );
  }

  /** Averages, "Points Possible" and Canvas's test student. A label that is also a name needs `selectStudentRows`. */
  isSummary(cells: string[]): boolean {
    if (this.lms === 'canvas' && (cells[0] === 'Student, Test' || !cells[this.idIndex])) return true;
    const label = this.#findSummaryLabel(cells);
    return label !== undefined && !isAmbiguousLabel(label);
  }

  /** Omits summary rows. "Max" or "Min" is a student unless the other rows show it to be a statistic. */
  selectStudentRows<Row extends { cells: string[] }>(rows: Row[]): Row[] {
    const labels = rows.map(({ cells }) => this.#findSummaryLabel(cells));
    const hasOneWordNames = rows.some(({ cells }, index) => {
      const { student, studentId } = this.readAuthor(cells);
      return !labels[index] && studentId === null && student?.includes(' ') === false;
    });
    const isStatistic = findStatisticRows(
      rows.map(({ cells }) => cells),
      labels,
      hasOneWordNames,
    );
    return rows.filter(({ cells }, index) => !isStatistic[index] && !this.isSummary(cells));
  }

  readAuthor(cells: string[]): Author {
    const [given, family] = [this.getCell(cells, 'given'), this.getCell(cells, 'family')];
    // Microsoft Forms adds its own Name column, which is blank when a question asks for the name instead.
    const nameCell = cells[this.nameIndex] || cells.find((cell, index) => cell && this.roles[index] === 'name') || '';
    const name = removeAnnotations(sanitiseName(nameCell));
    const student = resolveFullName(this.#isFamilyFirst ? separateFamilyName(name) : name, given, family) || null;
    // Brightspace writes a # before each id.
    const id = normaliseText(sanitiseName(cells[this.idIndex] ?? '')).replace(/^#(?=\w+$)/, '');
    if (id)
      return {
        student,
        studentId: this.lms === 'moodle' ? id.replace(/^\D+/, '') : id,
        idScope: this.lms ?? 'school',
      };
    const [email, username] = [this.getCell(cells, 'email'), this.getCell(cells, 'username')];
    const address = [email, username].find((cell) => cell.includes('@'));
    if (address) return { student, studentId: address, idScope: 'email' };
    return { student, studentId: username || null, idScope: username ? 'school' : null };
  }
}

/** A list number, pronouns, or an asterisk that flags the student. */
const removeAnnotations = (name: string): string =>
  name.replace(/^\d{1,3}[.)] (?=\p{L})|^\*| ?\*{1,3}$| ?\((?:s?he|they)(?: ?\/ ?\p{L}+){1,2}\)/giu, '');

/** Adds the comma to "Lopez Ana" or "DE LA CRUZ Ana Maria". Other names of three words stay as they are. */
const separateFamilyName = (name: string): string =>
  name.replace(/^(?:[^ ,]+(?= [^ ,]+$)|[\p{Lu}'’ -]{2,40}(?= \p{Lu}\p{Ll}[^,]*$))/u, '$&,');

/** With a "Surname" or "First name" column, a "Name" column contains either the other part or the full name. */
function resolveFullName(name: string, given: string, family: string): string {
  if (!name || (given && family)) return joinName(given, family);
  return name.includes(given || family) ? toDisplayName(name) : joinName(given || name, family || name);
}
