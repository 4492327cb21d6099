// An import is opened, optionally previewed and corrected, and then confirmed or cancelled.
import { basename } from 'node:path';
import { TEACHER_ID } from '../../domain/grades/marks.ts';
import type { ClassChoices, ImportGroup } from '../../domain/students/import-classes.ts';
import type { Student } from '../../domain/students/student.ts';
import type { Extraction, SheetChoice } from '../../domain/submissions/extraction.ts';
import {
  applyImportEdits,
  buildImportPreview,
  type ImportEdits,
  type ImportPreview,
} from '../../domain/submissions/preview.ts';
import {
  listAttachmentNotices,
  listVersionNotices,
  type ImportBatch,
  type ImportResult,
} from '../../domain/submissions/versions.ts';
import { loadAssignment } from '../../store/assignments.ts';
import { findClassId, loadActiveClasses } from '../../store/classes.ts';
import { loadSubmission } from '../../store/essays.ts';
import { loadMissingWork } from '../../store/missing-work.ts';
import type { Store } from '../../store/store.ts';
import { deleteProblems } from '../../store/problems.ts';
import { loadStudents } from '../../store/students.ts';
import type { ExtractionRequest } from '../../workers/tasks.ts';
import type { ScoringServices } from '../scoring/scheduler.ts';
import type { StoreService, WorkersService } from '../services.ts';
import { storeMarkFile, type MarkFile } from './import-marks.ts';
import { storeImport } from './store-import.ts';
import { loadExpectedWork } from './worksheets.ts';

/** An import that has been extracted and not yet stored. */
export interface PendingImport {
  assignmentId: number;
  extraction: Extraction;
  /** Absent for pasted text. */
  request?: ExtractionRequest;
  /** The teacher's marks, to be stored after the essays and before the first fit. */
  markFile?: MarkFile;
  classChoices?: ClassChoices;
}

export interface ConfirmedImport extends ImportResult {
  /** One message for each file that was not made the current version of its essay. */
  versionNotices: string[];
  attachmentNotices: string[];
  /** Settles when the essays have been analysed and scored. The caller need not await it. */
  scoring: Promise<void>;
}

export async function openImport(
  { store, scheduler }: ScoringServices,
  assignmentId: number,
  request: ExtractionRequest,
): Promise<PendingImport> {
  const assignment = loadAssignment(store, assignmentId);
  const [expected, markCriteria] = [loadExpectedWork(store, assignment), assignment.rubric.criteria];
  const extraction = await scheduler.extractSubmissions(assignmentId, { ...request, expected, markCriteria });
  return { assignmentId, request, extraction };
}

export async function openPastedImport(
  { store, workers }: StoreService & WorkersService,
  assignmentId: number,
  text: string,
): Promise<PendingImport> {
  const expected = loadExpectedWork(store, loadAssignment(store, assignmentId));
  return { assignmentId, extraction: await workers.run('readPastedEssay', { text, expected }) };
}

/** Extracts the files again, with `choice` overriding the detected columns of the sheet `sheetKey`. */
export function reopenWithColumns(
  services: ScoringServices,
  { assignmentId, request: { paths, columns = {} } = { paths: [] } }: PendingImport,
  sheetKey: string,
  choice: SheetChoice,
): Promise<PendingImport> {
  // An essay column and question columns exclude each other.
  const { essay, questions, ...identity } = columns[sheetKey] ?? {};
  const work = 'essay' in choice || 'questions' in choice ? {} : { ...(essay !== undefined && { essay }), questions };
  return openImport(services, assignmentId, {
    paths,
    columns: { ...columns, [sheetKey]: { ...identity, ...work, ...choice } },
  });
}

function buildBatch(
  { extraction, request, classChoices }: PendingImport,
  edits: ImportEdits,
  students: Student[],
): ImportBatch {
  const inputNames = request?.paths.map((path) => basename(path));
  return { ...applyImportEdits(extraction, edits, students), classChoices, inputNames };
}

/** The students without an essay, in the classes that `groups` belong to. */
function listMissingIds(store: Store, assignmentId: number, groups: ImportGroup[]): number[] {
  const classIds = groups.map(({ className }) => (className === null ? undefined : findClassId(store, className)));
  return loadMissingWork(store, assignmentId)
    .filter(({ classId }) => groups.length === 0 || classIds.some((id) => id === undefined || id === classId))
    .map(({ authorId }) => authorId);
}

/** Runs the real import and rolls it back, so the preview cannot differ from the confirmed import. */
export function previewImport({ store }: StoreService, pending: PendingImport, edits: ImportEdits = {}): ImportPreview {
  const { assignmentId, extraction } = pending;
  const previousClassNames = loadAssignment(store, assignmentId).classes;
  const previousStudents = loadStudents(store, assignmentId);
  const batch = buildBatch(pending, edits, previousStudents);
  // Only an entry without a text is hashed by its original, so the other originals' bytes need not be written.
  const entries = batch.entries.map((entry) =>
    entry.text === null ? entry : { ...entry, original: entry.original && new Uint8Array(1) },
  );
  return store.runAndRollBack(() => {
    const result = storeImport(store, assignmentId, { ...batch, entries });
    return buildImportPreview(extraction, edits, {
      ...result,
      previousStudents,
      classNames: [...new Set([...previousClassNames, ...loadActiveClasses(store).map(({ name }) => name)])],
      hasSeveralClasses: previousClassNames.length > 1,
      missingIds: listMissingIds(store, assignmentId, result.groups),
      students: loadStudents(store, assignmentId),
      authorIds: result.stored.map(({ versionId }) => loadSubmission(store, versionId).studentId),
    });
  });
}

export function confirmImport(
  { store, scheduler }: ScoringServices,
  pending: PendingImport,
  edits: ImportEdits,
): ConfirmedImport {
  const { assignmentId, markFile } = pending;
  const batch = buildBatch(pending, edits, loadStudents(store, assignmentId));
  const result = storeImport(store, assignmentId, batch);
  const markProblems = markFile ? storeMarkFile(store, assignmentId, markFile, TEACHER_ID).problems : [];
  return {
    ...result,
    problems: [...result.problems, ...markProblems],
    versionNotices: listVersionNotices(batch.entries, result.stored),
    attachmentNotices: listAttachmentNotices(batch.entries, result.stored),
    scoring: scheduler.scheduleAnalysis(assignmentId),
  };
}

export function cancelImport({ scheduler }: ScoringServices): void {
  scheduler.discardPrefetch();
}

export function dismissProblems({ store }: StoreService, assignmentId: number): void {
  deleteProblems(store, assignmentId);
}
