import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { History, MAX_STEP_COUNT } from '../../../main/app/history/history.ts';
import { Journal } from '../../../main/store/journal.ts';
import { createStore, openStore } from '../../../main/store/store.ts';
import { createRandom } from '../../../models/math/random.ts';

const SCHEMA = `
  CREATE TABLE parents (id INTEGER PRIMARY KEY, name TEXT UNIQUE, data BLOB, weight REAL) STRICT;
  CREATE TABLE children (parent_id INTEGER REFERENCES parents ON DELETE CASCADE, "order" INTEGER) STRICT;
  CREATE TABLE pairs (
    parent_id INTEGER REFERENCES parents ON DELETE CASCADE, kind INTEGER,
    other_id INTEGER REFERENCES parents ON DELETE SET NULL, PRIMARY KEY (parent_id, kind)
  ) STRICT, WITHOUT ROWID`;

const STATEMENTS = [
  "INSERT INTO parents VALUES (?, 'it''s' || char(0) || ?, randomblob(3), ? / 7.0)",
  "INSERT OR REPLACE INTO parents VALUES (?, 'it''s' || char(0) || ?, NULL, ?)",
  'UPDATE parents SET weight = ? / 3.0, data = randomblob(?) WHERE id <= ?',
  'DELETE FROM parents WHERE id = ? AND ? < ?',
  'INSERT INTO children VALUES (?, ? + ?)',
  'UPDATE children SET parent_id = ? WHERE parent_id IN (?, ?)',
  'INSERT OR REPLACE INTO pairs VALUES (?, ?, ?)',
  'UPDATE pairs SET kind = kind + ? WHERE parent_id IN (?, ?)',
];

test.each([1, 2, 3, 4, 5])(
  'reverting random writes restores every earlier state, in both directions (seed %i)',
  (seed) => {
    const store = createStore(new Database(':memory:').exec(SCHEMA));
    const journal = new Journal(store);
    const random = createRandom(seed);
    const pickIndex = (count) => Math.floor(random() * count);
    const dumpTables = () =>
      ['* FROM parents', 'rowid, * FROM children', '* FROM pairs'].map((source) => store.all(`SELECT ${source}`));
    const states = [];
    const steps = [];
    const recordingStore = journal.createRecordingStore((changes) => steps.push(changes));
    function runRandomStatement() {
      try {
        recordingStore.run(STATEMENTS[pickIndex(STATEMENTS.length)], ...[0, 0, 0].map(() => 1 + pickIndex(5)));
      } catch (error) {
        expect(error.code).toMatch(/^SQLITE_CONSTRAINT/);
      }
    }
    while (steps.length < 100) {
      states[steps.length] = dumpTables();
      recordingStore.transaction(() => [0, 0, 0].forEach(runRandomStatement));
      recordingStore.runAndRollBack(runRandomStatement);
    }
    states.push(dumpTables());

    for (let index = steps.length - 1; index >= 0; index--) {
      steps[index] = journal.revertChanges(steps[index]);
      expect(dumpTables()).toEqual(states[index]);
    }
    steps.forEach((changes, index) => {
      journal.revertChanges(changes);
      expect(dumpTables()).toEqual(states[index + 1]);
    });
  },
);

function openHistory() {
  const store = openStore();
  const history = new History(store);
  const runStep = (sql, ...values) => history.beginStep({ label: 'the edit' }, () => undefined).run(sql, ...values);
  function countSteps() {
    let count = 0;
    for (; history.peekStep('undo'); count++) history.revertStep('undo');
    return count;
  }
  return { store, history, runStep, countSteps };
}

test('a write through the plain store never joins a step in progress', () => {
  const { store, history } = openHistory();
  const stepStore = history.beginStep({ label: 'the edit' }, () => undefined);
  stepStore.run("INSERT INTO comment_bank (body) VALUES ('first')");
  store.run("INSERT INTO comment_bank (body) VALUES ('background')");
  stepStore.run("INSERT INTO comment_bank (body) VALUES ('second')");
  history.revertStep('undo');
  expect(store.all('SELECT body FROM comment_bank')).toEqual([{ body: 'background' }]);
});

test('a step that conflicts with an unrecorded write is refused, and changes nothing', () => {
  const { store, history, runStep } = openHistory();
  store.run("INSERT INTO comment_bank VALUES (1, 'first'), (2, 'second')");
  runStep('DELETE FROM comment_bank');
  store.run("INSERT INTO comment_bank VALUES (3, 'first')");
  expect(() => history.revertStep('undo')).toThrow('Cannot undo the edit, because later work depends on it.');
  expect(store.all('SELECT id FROM comment_bank')).toEqual([{ id: 3 }]);
});

test.each([
  ['count', MAX_STEP_COUNT + 5, 1, MAX_STEP_COUNT],
  ['size', 9, 10 * 2 ** 20, 6],
])('the oldest steps are dropped when the history exceeds its %s limit', (_limit, stepCount, length, expectedCount) => {
  const { store, runStep, countSteps } = openHistory();
  store.run("INSERT INTO students (name) VALUES ('')");
  for (let index = 0; index < stepCount; index++) runStep('UPDATE students SET name = ?', `${index}`.padEnd(length));
  expect(countSteps()).toBe(expectedCount);
});
