// Release 0.1.0 wrote both fixtures from the sample's essays: never regenerate them. The workspace has a `reader` network
// trained on assignment 1, a highlighter trained on assignment 2, and three approvals in assignment 3, which has no marks.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { gunzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { STORE_FILE } from '../../../../main/store/directory.ts';
import { computePearson, computeMeanAbsoluteError } from '../../../../models/math/agreement.ts';
import { startApplication } from '../../../fixtures/application.ts';
import { runCli } from '../../../fixtures/command.ts';
import { createMarkedEssays } from '../../../fixtures/marked-essays.ts';
import { createTempDirectory, createTempFile } from '../../../fixtures/temp-files.ts';
import { buildEssaySheet } from '../../../fixtures/workspace.ts';

const [MARKED, CORRECTED, APPROVED] = [1, 2, 3];
/** The essays of assignment 3, and the unrounded scores that 0.1.0 gave them on the first criterion. */
const NEXT_CLASS = createMarkedEssays(12, 20).map(({ text }) => text);
const RELEASED_SCORES = [3.6099, 3.5947, 1.6605, 1.4999, 3.7921, 3.0277, 1.6328, 1.4257, 3.2993, 2.728, 1.7902, 1.0626];

const readFixture = (name) => gunzipSync(readFileSync(join(import.meta.dirname, '../../../fixtures', name)));

async function openUpgradedWorkspace() {
  const directory = createTempDirectory({ [STORE_FILE]: readFixture('trained-workspace-0.1.0.sqlite.gz') });
  const app = await startApplication(directory);
  onTestFinished(app.close);
  const refresh = async (id) => (await app.call('refreshScores', { id }), app.getClassView(id));
  return { ...app, refresh };
}

const getCells = ({ grades }) => grades.map(({ cells }) => cells);

function expectNearReleasedScores(scores) {
  expect(scores).not.toEqual(RELEASED_SCORES);
  expect(computePearson(scores, RELEASED_SCORES)).toBeGreaterThan(0.9);
  expect(computeMeanAbsoluteError(scores, RELEASED_SCORES)).toBeLessThan(0.35);
}

test('opening an assignment rereads it, keeps approved scores, and scores the rest without the old network', async () => {
  const app = await openUpgradedWorkspace();
  const before = await app.getClassView(APPROVED);
  expect(getCells(before).map(([{ raw }]) => raw)).toEqual(RELEASED_SCORES);
  const after = await app.refresh(APPROVED);
  expect([before.unanalysedCount, after.unanalysedCount]).toEqual([12, 0]);
  expect(after.grades.map(({ status }) => status)).toEqual([...Array(3).fill('approved'), ...Array(9).fill('scored')]);
  expect(getCells(after).slice(0, 3)).toEqual(getCells(before).slice(0, 3));
  expectNearReleasedScores(getCells(after).map(([{ raw }]) => raw));
});

test('corrected highlights stay, and the old highlighter is no longer applied', async () => {
  const app = await openUpgradedWorkspace();
  const { grades } = await app.getClassView(CORRECTED);
  const loadSpans = () =>
    Promise.all(grades.map(async ({ id }) => (await app.call('getEssay', { essayId: id })).spans));
  const countClaims = (spans) => spans.filter(({ type }) => type === 'Claim').length;
  const before = await loadSpans();
  await app.refresh(CORRECTED);
  const after = await loadSpans();
  expect(after.slice(0, -1)).toEqual(before.slice(0, -1));
  // The highlighter had learned to omit claims.
  expect(countClaims(after.at(-1))).toBeGreaterThan(countClaims(before.at(-1)));
  expect(await app.call('listTrainedModels', { key: '' })).toMatchObject([
    { upgradeNotice: expect.stringContaining('train the highlights again') },
  ]);
});

test('a rubric taken from an assignment that was not opened since the update has learned from all its marks', async () => {
  const app = await openUpgradedWorkspace();
  const before = getCells(await app.getClassView(MARKED));
  const { rubric } = await app.call('getLearnedRubric', { id: MARKED });
  expect(rubric.criteria.map(({ learned }) => learned.marks)).toEqual([40, 40]);
  expect(getCells(await app.getClassView(MARKED))).toEqual(before);
});

test('cancelling the rereading leaves every score as it was', async () => {
  const app = await openUpgradedWorkspace();
  const before = getCells(await app.getClassView(CORRECTED));
  await app.call('refreshScores', { id: CORRECTED });
  // The first essay is sent to a worker before the next macrotask, and a running task completes despite a cancel.
  await setImmediate();
  await app.call('cancelJob', { id: CORRECTED });
  const cancelled = await app.getClassView(CORRECTED);
  expect(cancelled.unanalysedCount).toBeGreaterThan(0);
  expect(cancelled.unanalysedCount).toBeLessThan(before.length);
  expect(getCells(cancelled)).toEqual(before);
});

test('a saved rubric scores a class by its weights, and the command line says that its network is not used', () => {
  const sheet = createTempFile('next.csv', buildEssaySheet(NEXT_CLASS));
  const rubricPath = createTempFile('trained.json', readFixture('trained-rubric-0.1.0.json.gz'));
  const { stdout, stderr } = runCli(['grade', sheet, '--rubric', rubricPath, '--json']);
  expect(stderr).toContain('without its network');
  expectNearReleasedScores(JSON.parse(stdout).essays.map(({ scores }) => scores.Ideas.raw));
});
