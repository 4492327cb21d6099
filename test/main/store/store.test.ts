import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { STORE_FILE } from '../../../main/store/directory.ts';
import { eraseRemoved } from '../../../main/store/removal.ts';
import { applyMigrations } from '../../../main/store/schema.ts';
import { openStore } from '../../../main/store/store.ts';
import { approveEssay } from '../../fixtures/approval.ts';
import { createTempFile, createTempDirectory } from '../../fixtures/temp-files.ts';
import { ESSAYS, buildEssaySheet, openApp } from '../../fixtures/workspace.ts';

test('migrations run once each, in order, and one that fails leaves the database as it was', () => {
  const database = new Database(':memory:');
  const migrations = ['CREATE TABLE a (x INTEGER)', 'INSERT INTO a VALUES (1)'];
  applyMigrations(database, migrations.slice(0, 1));
  applyMigrations(database, migrations);
  applyMigrations(database, migrations);
  expect(() => applyMigrations(database, [...migrations, 'DELETE FROM a', 'NONSENSE'])).toThrow();
  expect(database.prepare('SELECT x FROM a').all()).toEqual([{ x: 1 }]);
  expect(database.pragma('user_version', { simple: true })).toBe(2);
});

test('a workspace from a newer release is refused', () => {
  const directory = createTempDirectory({});
  openStore(directory).close();
  new Database(join(directory, STORE_FILE)).exec('PRAGMA user_version = 99').close();
  expect(() => openStore(directory)).toThrow(/newer Second Reader/);
});

test('a file that is not a database is refused as damaged', () => {
  expect(() =>
    openStore(createTempDirectory({ [STORE_FILE]: 'not a database, but long enough to have a header' })),
  ).toThrow(/damaged/);
});

test('no cascade requires a table scan', () => {
  const store = openStore();
  const keys = store.all(
    `SELECT name, "from" AS column FROM sqlite_schema, pragma_foreign_key_list(name)
     WHERE type = 'table' AND seq = 0 AND "table" IN ('students', 'submissions', 'versions', 'marks', 'models', 'assignments')`,
  );
  const requiresTableScan = ({ name, column }) =>
    store.one(`EXPLAIN QUERY PLAN SELECT 1 FROM ${name} WHERE ${column} = ?`, 1).detail.startsWith('SCAN');
  expect(keys.length).toBeGreaterThan(20);
  expect(keys.filter(requiresTableScan)).toEqual([]);
});

test('marks and versions cannot be changed in place', async () => {
  const app = await openApp();
  await app.importEssays(createTempFile('class.csv', buildEssaySheet(ESSAYS.slice(0, 1))));
  await app.saveMarks((await app.listGrades())[0].id, 3);
  expect(() => app.store.run('UPDATE marks SET value = 1')).toThrow(/never changes/);
  expect(() => app.store.run("UPDATE versions SET body = ''")).toThrow(/never changes/);
});

test('removing can be undone until the next launch, which erases what is still removed', async () => {
  const app = await openApp();
  await app.importEssays(createTempFile('class.csv', buildEssaySheet(ESSAYS.slice(0, 3))));
  const [first, second] = await app.listGrades();
  await app.saveMarks(first.id, 3, 2);
  await approveEssay(app, app.id, (await app.listGrades())[1].id);
  await app.call('removeEssay', { essayId: first.id, removed: true });
  expect((await app.listGrades()).map(({ id }) => id)).toEqual([second.id, second.id + 1]);
  await app.call('removeEssay', { essayId: first.id, removed: false });
  expect((await app.listGrades())[0]).toMatchObject({ id: first.id, total: 5, status: 'marked' });

  await app.call('removeAssignment', { id: app.id, removed: true });
  expect(await app.call('listAssignments')).toEqual([]);
  await eraseRemoved(app.store);
  for (const table of ['versions', 'marks', 'readings', 'predictions', 'students', 'classes']) {
    expect(app.store.all(`SELECT * FROM ${table}`), table).toEqual([]);
  }
});
