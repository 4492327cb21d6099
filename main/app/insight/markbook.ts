import { computeGrades } from '../../domain/grades/grade.ts';
import { TEACHER_ID } from '../../domain/grades/marks.ts';
import { buildMarkbookTable } from '../../domain/markbook/markbook-table.ts';
import { buildMarkbook, type AssignmentRecord, type Markbook } from '../../domain/markbook/markbook.ts';
import { renderSpreadsheet } from '../../formats/sheets/write-spreadsheet.ts';
import { loadAssignment } from '../../store/assignments.ts';
import { loadEssays } from '../../store/essays.ts';
import { loadDrafts } from '../../store/finals.ts';
import { loadDatedAssignmentIds, loadEnrolledStudents, loadLiveClassName } from '../../store/markbook.ts';
import { loadCurrentMarks } from '../../store/marks.ts';
import { loadMissingWork } from '../../store/missing-work.ts';
import { loadApprovedPredictions } from '../../store/predictions.ts';
import type { Store } from '../../store/store.ts';
import { loadTotalOverrides } from '../../store/total-overrides.ts';
import { saveToTarget, type SaveTarget } from '../save-file.ts';
import type { StoreService } from '../services.ts';

function loadRecord(store: Store, assignmentId: number, classId: number): AssignmentRecord {
  const assignment = loadAssignment(store, assignmentId);
  const essays = loadEssays(store, assignmentId, undefined, classId);
  const ids = essays.map(({ id }) => id);
  const inputs = {
    assignment,
    marks: loadCurrentMarks(store, assignment, TEACHER_ID, ids),
    approvedPredictions: loadApprovedPredictions(store, assignment, ids),
    totalOverrides: loadTotalOverrides(store, assignment),
    // No released grade depends on these.
    latestPredictions: new Map(),
    flags: new Map(),
  };
  return {
    assignment,
    draftIds: loadDrafts(store, assignmentId).map(({ id }) => id),
    grades: computeGrades(inputs, essays),
    missingWork: loadMissingWork(store, assignmentId, classId),
  };
}

export function getMarkbook({ store }: StoreService, classId: number): Markbook {
  return buildMarkbook(
    loadLiveClassName(store, classId),
    loadEnrolledStudents(store, classId),
    loadDatedAssignmentIds(store, classId).map((id) => loadRecord(store, id, classId)),
  );
}

/** `format` only sets the suggested extension. Approving a score recorded its exposure, so this records none. */
export function exportMarkbook(
  services: StoreService,
  classId: number,
  format: 'csv' | 'xlsx',
  target: SaveTarget,
): Promise<string | null> {
  return saveToTarget(target, `${loadLiveClassName(services.store, classId)} markbook.${format}`, (path) =>
    renderSpreadsheet(path, buildMarkbookTable(getMarkbook(services, classId))),
  );
}
