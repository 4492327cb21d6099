// Times the launch with an empty workspace and with a large one.
import { join } from 'node:path';
import { STORE_FILE } from '../../main/store/directory.ts';
import { withDatabase } from '../../main/store/store.ts';
import { median } from '../../models/math/statistics.ts';
import { launchApp } from '../e2e/window.ts';
import { TITLE } from './class-files.ts';
import { timeCommand } from './command-line.ts';
import { formatSeconds, repeatAsync, measureSeconds, formatInteger } from './measure.ts';
import { clickButton, waitForRender } from './page.ts';

export const ASSIGNMENT_SIZE = 125;
const ASSIGNMENT_COUNT = 160;
const LAUNCH_COUNT = 3;

/** In foreign-key order. The rubric tables are shared, not copied. */
const TABLES = `classes students enrolments assignments assignment_classes submissions versions readings flags marks
  models model_marks predictions`.split(/\s+/);
/** Greater than every id in the original workspace. */
export const ID_STEP = 10_000;

/** Copies the rows of `tables` under new ids, until each exists `count` times. */
export function copyRows(database, tables, count) {
  for (const table of tables) {
    const foreignKeys = database
      .pragma(`foreign_key_list(${table})`)
      .filter((foreignKey) => tables.includes(foreignKey.table));
    const idColumns = ['id', ...foreignKeys.map((foreignKey) => foreignKey.from)];
    const columns = database
      .pragma(`table_info(${table})`)
      .map(({ name }) => (idColumns.includes(name) ? `${name} + copy * ${ID_STEP}` : name));
    database.exec(`
      WITH RECURSIVE copies (copy) AS (SELECT 1 UNION ALL SELECT copy + 1 FROM copies WHERE copy < ${count - 1})
      INSERT INTO ${table} SELECT ${columns.join()} FROM copies CROSS JOIN ${table}`);
  }
}

/** Duplicates the only assignment, with its class and students, under new ids. Returns the essay count. */
function duplicateAssignment(database) {
  database.pragma('synchronous = OFF');
  database.exec('BEGIN');
  copyRows(database, TABLES, ASSIGNMENT_COUNT);
  // Eight assignments to a class.
  database.exec(`UPDATE classes SET name = 'Class ' || (1 + id / ${8 * ID_STEP});
    UPDATE assignment_classes SET class_id = class_id - (class_id / ${ID_STEP} % 8) * ${ID_STEP};
    DELETE FROM classes WHERE id NOT IN (SELECT class_id FROM assignment_classes);
    COMMIT`);
  return database.prepare('SELECT count(*) FROM versions').pluck().get();
}

async function timeLaunch(dataDirectory, isFull) {
  const start = performance.now();
  const { app, page } = await launchApp(dataDirectory);
  try {
    await page.waitForURL(/^app:/, { waitUntil: 'commit' });
    const timeUntilRendered = async (...target) => (
      await waitForRender(page, ...target),
      (performance.now() - start) / 1000
    );
    const usableSeconds = await timeUntilRendered('button', /^New assignment/);
    if (!isFull) return { usableSeconds };
    const countsSeconds = await timeUntilRendered('button', /essays · \d+ marked/);
    const openSeconds = await measureSeconds(
      async () => (await clickButton(page, new RegExp(`^${TITLE}`)), waitForRender(page, 'td.total')),
    );
    return { usableSeconds, countsSeconds, openSeconds };
  } finally {
    await app.close();
  }
}

export async function timeLaunches({ rootDirectory, essayDirectory, marks }) {
  const [emptyDirectory, fullDirectory] = [join(rootDirectory, 'empty'), join(rootDirectory, 'full')];
  await timeCommand('grade', essayDirectory, '--marks', marks, '--workspace', join(fullDirectory, 'workspace'));
  const essayCount = withDatabase(join(fullDirectory, 'workspace', STORE_FILE), 'write', duplicateAssignment);
  const runs = await repeatAsync(LAUNCH_COUNT, async () => [
    await timeLaunch(emptyDirectory, false),
    await timeLaunch(fullDirectory, true),
  ]);
  function buildColumn(index) {
    const formatCell = (name) =>
      name in runs[0][index] ? formatSeconds(median(runs.map((run) => run[index][name]))) : '–';
    return {
      'From launch to a usable window': formatCell('usableSeconds'),
      '… to the first assignments’ counts': formatCell('countsSeconds'),
      'Opening an assignment': formatCell('openSeconds'),
    };
  }
  return {
    'Empty workspace': buildColumn(0),
    [`${formatInteger(essayCount)} essays in ${ASSIGNMENT_COUNT} assignments`]: buildColumn(1),
  };
}
