import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import Database from 'better-sqlite3';
import { expect, onTestFinished, test } from 'vitest';
import { computeRubricKey } from '../../../main/domain/training/trained-model.ts';
import { computeTextKey } from '../../../main/domain/training/training-record.ts';
import { insertAssignment, loadAssignment, loadAssignmentCreatedAt } from '../../../main/store/assignments.ts';
import { STORE_FILE } from '../../../main/store/directory.ts';
import { eraseStudentRows } from '../../../main/store/erasure/erase-student.ts';
import { loadStudentIdentifiers } from '../../../main/store/erasure/identifiers.ts';
import { loadTrainedModelOutputs } from '../../../main/store/model-outputs.ts';
import { createStore, openStore } from '../../../main/store/store.ts';
import { insertTrainedModel, loadActiveModels, loadServedAssignmentIds } from '../../../main/store/trained-models.ts';
import { insertSubmission, insertVersion } from '../../../main/store/versions.ts';
import { createTempDirectory } from '../../fixtures/temp-files.ts';
import { DETAILS, RUBRIC } from '../../fixtures/workspace.ts';

/** `sql` runs on the workspace before it is migrated. */
function openReleasedStore(name, sql = '') {
  const bytes = gunzipSync(readFileSync(join(import.meta.dirname, `../../fixtures/${name}-0.1.0.sqlite.gz`)));
  const directory = createTempDirectory({ [STORE_FILE]: bytes });
  const database = new Database(join(directory, STORE_FILE));
  const identifiers = loadStudentIdentifiers(createStore(database));
  database.exec(sql).close();
  const store = openStore(directory);
  onTestFinished(store.close);
  return { store, identifiers };
}

const addEssay = (store, assignmentId, text, studentId = null) =>
  insertVersion(store, insertSubmission(store, assignmentId, studentId), {
    text,
    file: 'essay.txt',
    excludedParts: [],
    original: null,
    student: `${studentId}`,
    studentId: null,
  });
const listModelKinds = (store, id) => loadActiveModels(store, loadAssignment(store, id)).map(({ kind }) => kind);
const getPrior = (store, id) => loadAssignment(store, id).rubric.criteria[0].learned;

test('the models of release 0.1.0 go on serving the assignments that they served, and no later one', () => {
  const { store } = openReleasedStore('trained-workspace');
  expect([1, 2, 3].map((id) => listModelKinds(store, id))).toEqual(Array(3).fill(['scores', 'highlights']));
  expect(listModelKinds(store, insertAssignment(store, DETAILS, RUBRIC))).toEqual([]);
});

test.each([
  [`UPDATE rubric_versions SET name = 'Other' WHERE id = 2`, [1, 3]],
  [`UPDATE criterion_versions SET name = 'Voice' WHERE rubric_version_id = 2 AND position = 0`, [1, 3]],
  ['DELETE FROM levels WHERE rubric_version_id = 3 AND points = 4', [1, 2]],
  ['UPDATE trained_models SET in_use = 0', []],
  [
    `UPDATE criterion_versions SET name = 'IDÉES' WHERE position = 0;
     UPDATE trained_models SET rubric_key = replace(rubric_key, 'ideas', 'idées')`,
    [1, 2, 3],
  ],
])('after %s, the migrated model serves %j', (sql, expectedIds) => {
  expect(loadServedAssignmentIds(openReleasedStore('trained-workspace', sql).store, 1).sort()).toEqual(expectedIds);
});

test('a model of release 0.1.0 recognises a training essay with other white space', () => {
  const { store } = openReleasedStore('trained-workspace');
  const { body } = store.one(
    'SELECT body FROM versions JOIN trained_essays USING (content_hash) WHERE trained_model_id = 1',
  );
  const ids = [body.replaceAll(' ', '\n'), `${body} More.`].map((text) => addEssay(store, 3, text));
  const { essays } = loadTrainedModelOutputs(store, loadAssignment(store, 3), '');
  expect(ids.map((id) => essays.get(id).isTrainingEssay)).toEqual([true, false]);
});

test('erasure clears the weights from a class that release 0.1.0 deleted, for a student left in a backup', () => {
  const { store, identifiers } = openReleasedStore(
    'workspace',
    `UPDATE criterion_versions SET learned = json_set(learned, '$.from',
       json_array((SELECT created_at FROM assignments WHERE id = 1))) WHERE learned IS NOT NULL;
     DELETE FROM assignments WHERE id = 1`,
  );
  expect(getPrior(store, 2)).toBeDefined();
  store.run('DELETE FROM students');
  eraseStudentRows(store, identifiers.slice(0, 1));
  expect(getPrior(store, 2)).toBeUndefined();
});

const DELETIONS = {
  'is in the trash': 'UPDATE assignments SET removed = 1 WHERE id = 1',
  'has her essay in the trash': 'UPDATE submissions SET removed_from = 1, assignment_id = NULL WHERE assignment_id = 1',
  'lost its essays': 'DELETE FROM submissions WHERE assignment_id = 1',
  'was deleted': 'DELETE FROM assignments WHERE id = 1',
};

test.each(
  Object.keys(DELETIONS).flatMap((state) => [
    [state, 'workspace'],
    [state, 'backups'],
  ]),
)('when her class %s and she is found in the %s, erasure clears what it taught and nothing else', (state, location) => {
  const store = openStore();
  onTestFinished(store.close);
  const [taught, unrelated] = ['Her essay.', 'Another essay.'].map((text, index) => {
    const id = insertAssignment(store, DETAILS, RUBRIC);
    store.run('UPDATE assignments SET created_at = ? WHERE id = ?', `2020-01-0${id}`, id);
    addEssay(store, id, text, store.run('INSERT INTO students (name) VALUES (?)', ['Ana Vale', 'Ben York'][index]));
    return {
      marks: 5,
      level: 0,
      inputs: {},
      from: [loadAssignmentCreatedAt(store, id)],
      essays: [computeTextKey(text)],
    };
  });
  // A second author of her text, whose essay was imported last.
  addEssay(store, 2, 'Her  essay', store.run(`INSERT INTO students (name) VALUES ('Cal Copier')`));
  const ids = [taught, unrelated].map((learned) => {
    const model = { essays: learned.essays, criteria: [{ learned }], outcome: {}, network: null, weights: null };
    insertTrainedModel(store, computeRubricKey(RUBRIC), model);
    return insertAssignment(store, DETAILS, { ...RUBRIC, criteria: [{ ...RUBRIC.criteria[0], learned }] });
  });
  const [backupIdentifiers] = loadStudentIdentifiers(store);
  store.run(DELETIONS[state]);
  if (location === 'backups') store.run('DELETE FROM students WHERE id = 1');

  const identifiers = location === 'backups' ? backupIdentifiers : loadStudentIdentifiers(store)[0];
  expect(eraseStudentRows(store, [identifiers]).deletedModelCount).toBe(1);
  expect(ids.map((id) => getPrior(store, id))).toEqual([undefined, unrelated]);
});
