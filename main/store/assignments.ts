import type { Genre } from '../../models/scorer/genre.ts';
import type { Assignment, AssignmentDetails, AssignmentSummary } from '../domain/assignments/assignment.ts';
import { gradingPolicySchema, type GradingPolicy } from '../domain/grades/final-grade.ts';
import type { Rubric } from '../domain/rubrics/rubric.ts';
import type { AssignedClass } from '../domain/students/roster.ts';
import { haveSameContent } from '../domain/rubrics/versions.ts';
import { UserError } from '../errors.ts';
import { findOrInsertClass, insertAssignmentClass } from './classes.ts';
import { moveEnrolments } from './enrolments.ts';
import { loadEssayText } from './essays.ts';
import { loadRubric, saveRubric, updateLevelComments } from './rubrics.ts';
import { IN_LIST, type Store } from './store.ts';
import { adoptTrainedModel } from './trained-models.ts';
import { loadClassIds } from './students.ts';

const CLASS_COLLATOR = new Intl.Collator('en', { numeric: true });

function writeDetails(store: Store, id: number, details: AssignmentDetails): void {
  const classIds = details.classes.map((name) => findOrInsertClass(store, name));
  store.run(
    `DELETE FROM assignment_classes WHERE assignment_id = ? AND class_id NOT ${IN_LIST}`,
    id,
    JSON.stringify(classIds),
  );
  for (const classId of classIds) insertAssignmentClass(store, id, classId);
  store.run('DELETE FROM assignment_texts WHERE assignment_id = ?', id);
  for (const [kind, bodies] of Object.entries({ prompt: details.prompts, source: details.sources })) {
    bodies.filter(Boolean).forEach((body, position) => {
      store.run('INSERT INTO assignment_texts VALUES (?, ?, ?, ?)', id, kind, position, body);
    });
  }
}

export function insertAssignment(store: Store, details: AssignmentDetails, rubric: Rubric, isSample = false): number {
  return store.transaction(() => {
    const id = store.run(
      'INSERT INTO assignments (title, genre, rubric_version_id, sample) VALUES (?, ?, ?, ?)',
      details.title,
      details.genre,
      saveRubric(store, rubric),
      Number(isSample),
    );
    adoptTrainedModel(store, id, rubric);
    writeDetails(store, id, details);
    return id;
  });
}

export function updateAssignmentDetails(store: Store, id: number, details: AssignmentDetails): void {
  store.transaction(() => {
    store.run('UPDATE assignments SET title = ?, genre = ? WHERE id = ?', details.title, details.genre, id);
    const previousClassIds = loadClassIds(store, id);
    writeDetails(store, id, details);
    moveEnrolments(store, id, previousClassIds);
  });
}

/** A change to the levels' comments alone keeps the rubric's version, and so the fit. */
export function updateAssignmentRubric(store: Store, { id, rubric: previous }: Assignment, rubric: Rubric): void {
  store.transaction(() => {
    if (haveSameContent(rubric, previous))
      previous.criteria.forEach((criterion, index) =>
        updateLevelComments(store, previous.versionId, criterion.id, rubric.criteria[index].levels),
      );
    else
      store.run(
        'UPDATE assignments SET rubric_version_id = ? WHERE id = ?',
        saveRubric(store, rubric, previous.versionId),
        id,
      );
    adoptTrainedModel(store, id, rubric);
  });
}

export function updateGradingPolicy(store: Store, id: number, policy: GradingPolicy): void {
  store.run('UPDATE assignments SET grading_policy = ? WHERE id = ?', JSON.stringify(policy), id);
}

export function loadAssignment(store: Store, id: number): Assignment {
  const row = store.one<{
    title: string;
    genre: Genre;
    versionId: number;
    sample: number;
    policy: string;
    dueAt: string | null;
  }>(
    'SELECT title, genre, rubric_version_id AS versionId, sample, grading_policy AS policy, due_at AS dueAt FROM assignments WHERE id = ?',
    id,
  );
  if (!row) throw new UserError('That assignment no longer exists.');
  const loadTexts = (kind: string): string[] =>
    store
      .all<{ body: string }>(
        'SELECT body FROM assignment_texts WHERE assignment_id = ? AND kind = ? ORDER BY position',
        id,
        kind,
      )
      .map(({ body }) => body);
  const classes = store
    .all<AssignedClass>(
      'SELECT id, name, due_at AS dueAt FROM classes JOIN assignment_classes ON class_id = id WHERE assignment_id = ?',
      id,
    )
    .sort((a, b) => CLASS_COLLATOR.compare(a.name, b.name));
  return {
    id,
    title: row.title,
    genre: row.genre,
    classes: classes.map(({ name }) => name),
    assignedClasses: classes,
    dueAt: row.dueAt,
    prompts: loadTexts('prompt'),
    sources: loadTexts('source'),
    rubric: loadRubric(store, row.versionId),
    sample: Boolean(row.sample),
    policy: gradingPolicySchema.parse(JSON.parse(row.policy)),
  };
}

/** Newest first. An assignment that spans classes is listed under each. */
export function loadAssignmentSummaries(store: Store): AssignmentSummary[] {
  const rows = store.all<Omit<AssignmentSummary, 'isPlanned'> & { isCarriedOver: number; importedAt: string | null }>(
    `SELECT assignments.id, title, sample, classes.id AS classId, classes.name AS className,
       archived OR is_archived AND EXISTS (
         SELECT 1 FROM assignment_classes AS shared JOIN classes AS other ON other.id = shared.class_id
         WHERE shared.assignment_id = assignments.id AND NOT other.is_archived) AS archived,
       count(*) OVER (PARTITION BY assignments.id) AS classCount,
       is_carried_over AS isCarriedOver, assignments.created_at AS activeAt,
       (SELECT min(created_at) FROM versions
        WHERE submission_id = (SELECT max(id) FROM submissions WHERE assignment_id = assignments.id)) AS importedAt
     FROM assignments JOIN assignment_classes ON assignment_id = assignments.id JOIN classes ON classes.id = class_id
     WHERE NOT removed ORDER BY assignments.id DESC`,
  );
  return rows.map(({ isCarriedOver, importedAt, ...row }) => ({
    ...row,
    isPlanned: Boolean(isCarriedOver) && importedAt === null,
    activeAt: importedAt ?? row.activeAt,
  }));
}

export function updateAssignmentTitle(store: Store, id: number, title: string): void {
  store.run('UPDATE assignments SET title = ? WHERE id = ?', title, id);
}

export function updateClassName(store: Store, oldName: string, newName: string): void {
  if (
    store.one(
      'SELECT 1 FROM classes WHERE name = ? COLLATE NOCASE AND name != ? AND removed_at IS NULL',
      newName,
      oldName,
    )
  )
    throw new UserError(`There is already a class called “${newName}”.`);
  store.run('UPDATE classes SET name = ? WHERE name = ? AND removed_at IS NULL', newName, oldName);
}

export function loadAssignmentCreatedAt(store: Store, assignmentId: number): string {
  return store.one<{ createdAt: string }>('SELECT created_at AS createdAt FROM assignments WHERE id = ?', assignmentId)!
    .createdAt;
}

export function findSampleAssignmentId(store: Store): number | undefined {
  return store.one<{ id: number }>('SELECT id FROM assignments WHERE sample AND NOT removed')?.id;
}

export function hasAssignments(store: Store): boolean {
  return store.one('SELECT 1 FROM assignments') !== undefined;
}

export function loadEssayAssignment(store: Store, versionId: number): Assignment {
  return loadAssignment(store, loadEssayText(store, versionId).assignmentId);
}
