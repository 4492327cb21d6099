import type { Criterion, Level, Rubric, ScaleEnd, StoredCriterion, StoredRubric } from '../domain/rubrics/rubric.ts';
import { assignCriterionIds, hasSameScale } from '../domain/rubrics/versions.ts';
import type { Store } from './store.ts';

interface CriterionRow {
  id: number;
  name: string;
  question: string | null;
  questionText: string | null;
  weight: number | null;
  holistic: number;
  teacherOnly: number;
  best: ScaleEnd | null;
  checks: string | null;
  keyPoints: string | null;
  learned: string | null;
}

interface LevelRow {
  criterionId: number;
  points: number;
  minPoints: number | null;
  label: string;
  description: string;
  comment: string | null;
}

const parseColumn = <Field extends keyof Criterion>(json: string | null): Criterion[Field] | undefined =>
  json === null ? undefined : (JSON.parse(json) as Criterion[Field]);
const serialiseColumn = (value: unknown): string | null => (value ? JSON.stringify(value) : null);

export function loadRubric(store: Store, versionId: number): StoredRubric {
  const { name } = store.one<{ name: string }>('SELECT name FROM rubric_versions WHERE id = ?', versionId)!;
  const levels = store.all<LevelRow>(
    `SELECT criterion_id AS criterionId, points, min_points AS minPoints, label, description, body AS comment
     FROM levels LEFT JOIN level_comments USING (rubric_version_id, criterion_id, points)
     WHERE rubric_version_id = ? ORDER BY points`,
    versionId,
  );
  const criteria = store.all<CriterionRow>(
    `SELECT criterion_id AS id, name, weight, holistic, teacher_only AS teacherOnly, best, checks,
       key_points AS keyPoints, learned, question, question_text AS questionText
     FROM criterion_versions WHERE rubric_version_id = ? ORDER BY position`,
    versionId,
  );
  return {
    versionId,
    name,
    criteria: criteria.map((row) => ({
      ...row,
      question: row.question ?? undefined,
      questionText: row.questionText ?? undefined,
      weight: row.weight ?? undefined,
      holistic: Boolean(row.holistic),
      teacherOnly: Boolean(row.teacherOnly),
      best: row.best ?? undefined,
      checks: parseColumn<'checks'>(row.checks),
      keyPoints: parseColumn<'keyPoints'>(row.keyPoints),
      learned: parseColumn<'learned'>(row.learned),
      levels: levels
        .filter(({ criterionId }) => criterionId === row.id)
        .map(({ points, minPoints, label, description, comment }) => ({
          points,
          minPoints: minPoints ?? undefined,
          label,
          description,
          comment: comment ?? undefined,
        })),
    })),
  };
}

/** Returns a test of whether a score given under a rubric version has the same meaning on `criteria`. */
export function createScaleChecker(
  store: Store,
  criteria: Criterion[],
  isSame = hasSameScale,
): (versionId: number, criterionId: number) => boolean {
  const unchangedIds = new Map<number, number[]>();
  return (versionId, criterionId) => {
    if (!unchangedIds.has(versionId)) {
      const unchanged = loadRubric(store, versionId).criteria.filter((criterion) =>
        criteria.some((current) => isSame(criterion, current)),
      );
      unchangedIds.set(
        versionId,
        unchanged.map(({ id }) => id),
      );
    }
    return unchangedIds.get(versionId)!.includes(criterionId);
  };
}

/** The criteria of every version of the rubric that `versionId` belongs to, newest version first. */
export function loadKnownCriteria(store: Store, versionId: number): Pick<StoredCriterion, 'id' | 'name'>[] {
  return store.all(
    `SELECT criterion_id AS id, criterion_versions.name FROM criterion_versions
     JOIN rubric_versions ON rubric_versions.id = rubric_version_id
     WHERE rubric_id = (SELECT rubric_id FROM rubric_versions WHERE id = ?) ORDER BY rubric_version_id DESC`,
    versionId,
  );
}

/** Replaces the comments of a stored criterion with those of `levels`, which have its points. */
export function updateLevelComments(store: Store, versionId: number, criterionId: number, levels: Level[]): void {
  store.run('DELETE FROM level_comments WHERE rubric_version_id = ? AND criterion_id = ?', versionId, criterionId);
  for (const { points, comment } of levels)
    if (comment) store.run('INSERT INTO level_comments VALUES (?, ?, ?, ?)', versionId, criterionId, points, comment);
}

/** Stores a new rubric, or the next version of an earlier one. Returns the version's id. */
export function saveRubric(store: Store, rubric: Rubric, previousVersionId?: number): number {
  return store.transaction(() => {
    const rubricId = previousVersionId
      ? store.one<{ id: number }>('SELECT rubric_id AS id FROM rubric_versions WHERE id = ?', previousVersionId)!.id
      : store.run('INSERT INTO rubrics DEFAULT VALUES');
    const versionId = store.run('INSERT INTO rubric_versions (rubric_id, name) VALUES (?, ?)', rubricId, rubric.name);
    assignCriterionIds(rubric, loadKnownCriteria(store, versionId)).criteria.forEach((criterion, position) => {
      const id = criterion.id ?? store.run('INSERT INTO criteria (rubric_id) VALUES (?)', rubricId);
      const { name, weight = null, holistic = false, teacherOnly = false } = criterion;
      store.run(
        'INSERT INTO criterion_versions VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)',
        versionId,
        id,
        position,
        name,
        weight,
        Number(holistic),
        Number(teacherOnly),
        serialiseColumn(criterion.learned),
        criterion.best ?? null,
        serialiseColumn(criterion.checks),
        serialiseColumn(criterion.keyPoints),
        criterion.question ?? null,
        criterion.questionText || null,
      );
      for (const { points, minPoints = null, label, description } of criterion.levels) {
        store.run('INSERT INTO levels VALUES (?, ?, ?, ?, ?, ?)', versionId, id, points, minPoints, label, description);
      }
      updateLevelComments(store, versionId, id, criterion.levels);
    });
    return versionId;
  });
}
