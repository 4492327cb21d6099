// Times the markbook with a year's work: five classes that share every assignment.
import { join } from 'node:path';
import { STORE_FILE } from '../../main/store/directory.ts';
import { withDatabase } from '../../main/store/store.ts';
import { median } from '../../models/math/statistics.ts';
import { launchApp } from '../e2e/window.ts';
import { timeCommand } from './command-line.ts';
import { copyRows, ID_STEP } from './launch.ts';
import { formatInteger, formatSeconds, measureSeconds } from './measure.ts';
import { waitForRender } from './page.ts';

export const YEAR_STUDENT_COUNT = 150;
const CLASS_COUNT = 5;
const TOPICS = [
  'Personal narrative',
  'Phones in school',
  'Source analysis',
  'Of Mice and Men',
  'Research report',
  'Letter to the editor',
  'Macbeth',
  'Poetry comparison',
  'Community service',
  'Distance learning',
];
const TITLES = TOPICS.flatMap((topic) => [`${topic}: draft`, `${topic}: final`]);
/** In foreign-key order. The students, classes and rubric are shared. */
const TABLES =
  'assignments assignment_classes submissions versions readings flags marks models model_marks predictions'.split(' ');

/** Turns the only assignment into a year. All but the last are approved, with some late, excused and missing work. */
export function fillYear(database) {
  database.pragma('synchronous = OFF');
  database.exec(`BEGIN;
    WITH RECURSIVE numbers (id) AS (SELECT 2 UNION ALL SELECT id + 1 FROM numbers WHERE id < ${CLASS_COUNT})
    INSERT INTO classes (id, name) SELECT id, '' FROM numbers;
    UPDATE classes SET name = 'English 10, period ' || id;
    UPDATE enrolments SET class_id = 1 + student_id % ${CLASS_COUNT};
    INSERT OR IGNORE INTO assignment_classes (assignment_id, class_id) SELECT 1, id FROM classes`);
  copyRows(database, TABLES, TITLES.length);
  database.prepare(`UPDATE assignments SET title = ? ->> (id / ${ID_STEP})`).run(JSON.stringify(TITLES));
  // The multipliers only scatter the rows.
  database.exec(`
    INSERT INTO finals SELECT id, id - ${ID_STEP} FROM assignments WHERE id / ${ID_STEP} % 2 = 1;
    UPDATE versions SET created_at = strftime('%Y-%m-%dT%H:%M:%fZ', 'now', ((id / ${ID_STEP} - ${TITLES.length}) * 14) || ' days');
    INSERT INTO approvals (version_id, criterion_id, model_id, rater_id, approved_score)
      SELECT version_id, criterion_id, model_id, 1,
        iif((version_id * version_id + criterion_id * 31) % 37 < 5 + model_id / ${ID_STEP}, high, score)
      FROM predictions WHERE model_id / ${ID_STEP} < ${TITLES.length - 1};
    UPDATE submissions SET days_late = 1 + id % 3, has_own_days_late = 1 WHERE id * 7919 % 29 = 0;
    UPDATE submissions SET excused = 1 WHERE id * 7919 % 97 = 0;
    INSERT INTO missing_work SELECT assignment_id, student_id, 'zero' FROM submissions WHERE id * 7919 % 106 = 0;
    DELETE FROM submissions WHERE id * 7919 % 53 = 0;
    COMMIT`);
  return database.prepare('SELECT count(*) FROM submissions').pluck().get();
}

export async function timeYear({ rootDirectory, essayDirectory, marks }) {
  const dataDirectory = join(rootDirectory, 'year');
  await timeCommand('grade', essayDirectory, '--marks', marks, '--workspace', join(dataDirectory, 'workspace'));
  const essayCount = withDatabase(join(dataDirectory, 'workspace', STORE_FILE), 'write', fillYear);
  const { app, page } = await launchApp(dataDirectory);
  try {
    const clickFirst = (selector) => page.evaluate((each) => document.querySelector(each).click(), selector);
    const timeStep = (action, ...target) =>
      measureSeconds(async () => (await action(), waitForRender(page, ...target)));
    const runs = [];
    await page.waitForURL(/^app:/, { waitUntil: 'commit' });
    for (let period = 1; period <= CLASS_COUNT; period++) {
      await waitForRender(page, 'button', /essays · \d+ marked/);
      // Resolves after the requests of the home screen's cards.
      await page.evaluate(() => window.secondReader.call('listTrash'));
      const openSeconds = await timeStep(
        () => clickFirst(`[aria-label^="Markbook"][aria-label$="${period}"]`),
        'tfoot',
      );
      const essaySeconds = await timeStep(() => clickFirst('td button.graded'), 'article');
      const backSeconds = await timeStep(() => page.keyboard.press('Escape'), 'tfoot');
      runs.push({ openSeconds, essaySeconds, backSeconds });
      await clickFirst('[aria-label="Your classes"]');
    }
    const formatMedian = (name) => formatSeconds(median(runs.map((run) => run[name])));
    return {
      [`${formatInteger(essayCount)} essays in ${TITLES.length} assignments and ${CLASS_COUNT} classes`]: {
        'Opening the markbook, the first time': formatSeconds(runs[0].openSeconds),
        'Opening the markbook': formatMedian('openSeconds'),
        'From a cell to its essay': formatMedian('essaySeconds'),
        'Back to the markbook': formatMedian('backSeconds'),
      },
    };
  } finally {
    await app.close();
  }
}
