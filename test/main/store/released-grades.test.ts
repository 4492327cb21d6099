import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { listGrades } from '../../../main/app/marking/grades.ts';
import { STORE_FILE } from '../../../main/store/directory.ts';
import { openStore, withDatabase } from '../../../main/store/store.ts';
import { createReleasedWorkspace } from '../../fixtures/released.ts';

/** Applies `sql` to the 0.1.0 workspace, migrates it, and returns the grades of its first assignment. */
function migrateGrades(sql) {
  const directory = createReleasedWorkspace();
  withDatabase(join(directory, STORE_FILE), 'write', (database) => database.exec(sql));
  const store = openStore(directory);
  onTestFinished(store.close);
  return listGrades({ store }, 1);
}

test('a total from 0.1.0 still counts, unless it is out of bounds or its essay was revised', () => {
  const grades = migrateGrades(`
    UPDATE submissions SET total_override = 7 WHERE id IN (1, 2, 6);
    UPDATE submissions SET total_override = 85 WHERE id = 3;
    INSERT INTO versions (submission_id, file_name, content_hash, arrival_hash, words, set_aside, body)
    VALUES (1, 'revision.txt', 'a', 'b', 1, '[]', 'Revised.')`);
  expect([0, 1, 2, 5].map((index) => [grades[index].totalOverride, grades[index].inactiveOverride?.reason])).toEqual([
    [null, 'other-version'],
    [7, undefined],
    [null, 'out-of-bounds'],
    [7, undefined],
  ]);
  expect(grades[1]).toMatchObject({ percent: 87.5, isConfirmed: true });
});

test('a total from 0.1.0 is held back if the scale has changed since the essay was marked', () => {
  const [grade] = migrateGrades(`
    UPDATE submissions SET total_override = 7 WHERE id = 1;
    INSERT INTO rubric_versions (id, rubric_id, name) SELECT 3, rubric_id, name FROM rubric_versions WHERE id = 1;
    INSERT INTO criterion_versions SELECT 3, criterion_id, position, name, 50, holistic, teacher_only, learned
    FROM criterion_versions WHERE rubric_version_id = 1;
    INSERT INTO levels SELECT 3, criterion_id, points, min_points, label, description FROM levels WHERE rubric_version_id = 1;
    UPDATE assignments SET rubric_version_id = 3 WHERE id = 1`);
  expect(grade).toMatchObject({
    isConfirmed: false,
    inactiveOverride: { total: 7, maxTotal: 8, reason: 'other-scale' },
  });
});

test('a scale from 0.1.0 whose 1 is best is reversed, unless a falling curve already does that', () => {
  const relabel = "UPDATE levels SET label = iif(points = 1, 'Excellent', ''), description = '';";
  const curve = JSON.stringify({
    curve: [
      { share: 0.25, percent: 100 },
      { share: 1, percent: 25 },
    ],
  });
  const [{ total }] = migrateGrades('');
  expect(migrateGrades(relabel)[0].total).toBe(10 - total);
  expect(migrateGrades(`${relabel} UPDATE assignments SET grading_policy = '${curve}'`)[0].total).toBe(total);
});
