// Decides whether an imported essay is new, a revision or already stored.
import { createHash } from 'node:crypto';
import type { ClassChange, ClassChoices, ImportGroup } from '../students/import-classes.ts';
import type { Author } from '../students/student.ts';
import { assignFileRoles, isSupplement, type BundleMember, type FileRole } from './attachments.ts';
import type { ExcludedPart, IncomingEssay, ListedAuthor, Problem } from './extraction.ts';

export interface ImportEntry extends Omit<IncomingEssay, 'text'> {
  /** Null for a scan or a photo, which is marked manually. */
  text: string | null;
  /** The teacher's override of an incorrect or missing author. */
  correctedAuthor?: Author;
  /** The teacher's answer to the entry's `VersionQuestion`. Without one, the current version remains. */
  makeCurrent?: boolean;
  /** The teacher's decision about one of a student's several files. */
  chosenRole?: BundleMember['chosenRole'];
}

export interface ImportBatch {
  entries: ImportEntry[];
  problems: Problem[];
  /** Students on a roster who have no submission. They are enrolled in the class. */
  missingStudents: ListedAuthor[];
  classChoices?: ClassChoices;
  /** The names of the dropped files and directories, which may name a class. */
  inputNames?: string[];
}

/**
 * 'held' is a new version that is stored but is not current. 'inactive' repeats a stored version that is not current,
 * and 'restored' makes that version current again. 'attached' is a new file that is not scored.
 */
export type ImportOutcome = 'added' | 'revised' | 'held' | 'restored' | 'inactive' | 'attached' | 'unchanged';

/** Why the teacher decides whether an entry becomes the current version. */
export type VersionQuestion = 'displaces-marked' | 'stored-before';

export interface VersionSummary {
  essayId: number;
  file: string;
  wordCount: number | null;
  /** ISO 8601. */
  importedAt: string;
  isCurrent: boolean;
  /** It accompanies the essay and is not a draft of it. Never true of the current version. */
  isAttachment: boolean;
}

export interface VersionDetails extends VersionSummary {
  text: string | null;
  /** The teacher's marks, parallel to the rubric's criteria. */
  marks: (number | null)[];
  isApproved: boolean;
  hasOriginal: boolean;
}

export interface ImportResult {
  /** Parallel to `ImportBatch.entries`. */
  stored: { versionId: number; outcome: ImportOutcome; question?: VersionQuestion; role?: FileRole }[];
  problems: Problem[];
  /** The titles of mark columns that matched no criterion and were ignored. */
  unusedMarks: string[];
  /** How the rubric was tied to the questions of the worksheets, if that changed it. */
  rubricNotice?: string;
  groups: ImportGroup[];
  classChanges: ClassChange[];
}

export interface VersionHashes {
  contentHash: string;
  /** Covers the content and the author as extracted, so it is equal when the same file is imported again. */
  importHash: string;
}

export interface StoredVersion extends VersionHashes {
  submissionId: number;
  studentId: number | null;
  versionId: number;
  /** The current version of the same submission. */
  currentVersionId: number;
  /** The result of `hashExcludedParts`. */
  excludedHash: string;
  file: string;
  isAttachment: boolean;
}

/** `role` is set only if the student has several files. */
export type VersionPlan = {
  entry: ImportEntry;
  studentId: number | null;
  question?: VersionQuestion;
  role?: FileRole;
} & (
  | { outcome: 'added' }
  | { outcome: 'attached'; target: { entryIndex: number } | { submissionId: number } }
  | { outcome: Exclude<ImportOutcome, 'added' | 'attached'>; existing: StoredVersion }
);

export const hashContent = (data: string | Uint8Array): string => createHash('sha256').update(data).digest('hex');

export function computeVersionHashes({ text, original, student, studentId }: ImportEntry): VersionHashes {
  const contentHash = hashContent(text ?? original ?? '');
  return { contentHash, importHash: hashContent(JSON.stringify([contentHash, student, studentId])) };
}

/** Ignores page furniture, contents, the template, order and whitespace, which differ between imports of one document. */
export function hashExcludedParts(parts: ExcludedPart[]): string {
  const words = parts.flatMap(({ kind, text }) =>
    kind === 'page-furniture' || kind === 'contents' || kind === 'template' ? [] : (text.match(/\S+/g) ?? []),
  );
  return hashContent(words.sort().join(' '));
}

export interface VersionLookups {
  /** Called in entry order, except for repeats of an earlier import. */
  resolveStudentId(entry: ImportEntry): number | null;
  /** Whether the teacher has marked, approved or commented on the version. */
  hasTeacherWork(versionId: number): boolean;
}

/**
 * Plans each of `entries` against `storedVersions`, which are in id order. A student's new document becomes the next
 * version of their essay, but displaces the teacher's work only if `makeCurrent` is set. Each stored submission is
 * revised by at most one entry, so two texts under one name in one import remain two essays, unless they were
 * sent together (see `assignFileRoles`).
 */
export function planVersions(
  entries: ImportEntry[],
  storedVersions: StoredVersion[],
  { resolveStudentId, hasTeacherWork }: VersionLookups,
): VersionPlan[] {
  const byImportHash = Map.groupBy(storedVersions, ({ importHash }) => importHash);
  const byContentHash = Map.groupBy(storedVersions, ({ contentHash }) => contentHash);
  const byStudentId = Map.groupBy(storedVersions, ({ studentId }) => studentId);
  const [claimedVersionIds, claimedSubmissionIds] = [new Set<number>(), new Set<number>()];
  function claimVersion(version: StoredVersion | undefined): StoredVersion | undefined {
    if (version) claimedVersionIds.add(version.versionId);
    if (version) claimedSubmissionIds.add(version.submissionId);
    return version;
  }

  const matches = entries.map((entry) => {
    const { contentHash, importHash } = computeVersionHashes(entry);
    const excludedHash = hashExcludedParts(entry.excludedParts);
    const findIdentical = (versions: StoredVersion[]): StoredVersion | undefined =>
      versions.find((version) => version.excludedHash === excludedHash && !claimedVersionIds.has(version.versionId));
    const repeats = byImportHash.get(importHash) ?? [];
    const repeated =
      findIdentical(repeats) ?? repeats.find(({ submissionId }) => !claimedSubmissionIds.has(submissionId));
    const studentId = repeated && !entry.correctedAuthor ? repeated.studentId : resolveStudentId(entry);
    // An equal text without an author is this student's: the same download has now been imported with a roster.
    const isOwn = (version: StoredVersion): boolean => (version.studentId ?? studentId) === studentId;
    const ownVersions = byContentHash.get(contentHash)?.filter(isOwn) ?? [];
    const identical = claimVersion(findIdentical(repeats) ?? findIdentical(ownVersions));
    // The body is equal and the rest differs, which identifies the essay even if it has no author.
    const sameBody = repeated?.studentId === studentId ? repeated : undefined;
    return { entry, studentId, identical, sameBody };
  });

  const roles = assignFileRoles(
    matches.map(({ entry, studentId, identical }) => ({
      ...entry,
      studentId,
      isCorrected: entry.correctedAuthor !== undefined,
      storedAs: identical && getStoredKind(identical),
    })),
  );
  // An attachment leaves its submission free to be revised by the scored file.
  claimedSubmissionIds.clear();
  for (const [index, { identical }] of matches.entries())
    if (identical && !identical.isAttachment && roles[index]?.role !== 'attachment') claimVersion(identical);

  return matches.map(({ entry, studentId, identical, sameBody }, index): VersionPlan => {
    const [{ makeCurrent, chosenRole }, assignment] = [entry, roles[index]];
    const plan = { entry, studentId, role: assignment?.role };
    if (assignment?.role === 'attachment') {
      if (identical) return { ...plan, outcome: 'unchanged', existing: identical };
      return { ...plan, outcome: 'attached', target: { entryIndex: assignment.scoredIndex } };
    }
    if (chosenRole === 'separate' && (!identical || identical.isAttachment))
      return { ...plan, outcome: 'added', role: chosenRole };
    if (identical) {
      const existing = identical;
      const isAlternative = existing.isAttachment || (assignment && getStoredKind(existing) === 'draft');
      if (isAlternative && chosenRole === 'scored') return { ...plan, existing, outcome: 'restored', role: chosenRole };
      if (existing.isAttachment) return { ...plan, existing, outcome: 'unchanged', role: 'attachment' };
      if (claimedVersionIds.has(existing.currentVersionId)) return { ...plan, existing, outcome: 'unchanged' };
      return { ...plan, existing, outcome: makeCurrent ? 'restored' : 'inactive', question: 'stored-before' };
    }
    const studentVersions = studentId === null ? [] : (byStudentId.get(studentId) ?? []);
    const hasOneSubmission = new Set(studentVersions.map(({ submissionId }) => submissionId)).size === 1;
    const existing = sameBody ?? (hasOneSubmission ? studentVersions[0] : undefined);
    if (!existing || claimedSubmissionIds.has(existing.submissionId)) return { ...plan, outcome: 'added' };
    const isLate = !assignment && !sameBody && isLateSupplement(entry, studentVersions);
    if (isLate && !chosenRole && !makeCurrent)
      return { ...plan, outcome: 'attached', role: 'attachment', target: { submissionId: existing.submissionId } };
    if (isLate) plan.role = 'scored';
    claimedSubmissionIds.add(existing.submissionId);
    if (!hasTeacherWork(existing.currentVersionId)) return { ...plan, existing, outcome: 'revised' };
    return { ...plan, existing, outcome: makeCurrent ? 'revised' : 'held', question: 'displaces-marked' };
  });
}

function getStoredKind({ versionId, currentVersionId, isAttachment }: StoredVersion): BundleMember['storedAs'] {
  return versionId === currentVersionId ? 'current' : isAttachment ? 'attachment' : 'draft';
}

/** Whether `entry` is a reflection or the like that follows its essay, by the files' names. */
function isLateSupplement({ file, original, answers }: ImportEntry, versions: StoredVersion[]): boolean {
  const current = versions.find((version) => getStoredKind(version) === 'current');
  const isNamedSupplement = (name: string): boolean => isSupplement({ file: name, excludedParts: [] });
  return (
    original !== null &&
    !answers &&
    current !== undefined &&
    isNamedSupplement(file) &&
    !isNamedSupplement(current.file)
  );
}

/** One message for each of `entries` that was newly attached. `stored` is parallel to them. */
export function listAttachmentNotices(entries: ImportEntry[], stored: ImportResult['stored']): string[] {
  return entries.flatMap(({ file, student, studentId }, index) =>
    stored[index].outcome === 'attached'
      ? `${file}: Attached to the work of ${student ?? studentId ?? 'its student'}, and not scored.`
      : [],
  );
}

/** `stored` is parallel to `entries`. */
export function listVersionNotices(entries: ImportEntry[], stored: ImportResult['stored']): string[] {
  return entries.flatMap(({ file, student, studentId }, index) => {
    const label = (student ?? studentId) ? `${file} (${student ?? studentId})` : file;
    const { outcome } = stored[index];
    if (outcome === 'held') return `${label}: Stored as another version. The version that you marked still counts.`;
    return outcome === 'inactive' ? `${label}: This version is already stored, but another one counts.` : [];
  });
}
