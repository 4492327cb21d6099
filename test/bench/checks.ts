// Times checks through the application core, without a window.
import { join } from 'node:path';
import { dispatchCall } from '../../main/api/api.ts';
import { Application } from '../../main/app/application.ts';
import { Workspace } from '../../main/app/workspace/workspace.ts';
import { STARTER_RUBRICS } from '../../main/domain/rubrics/starters.ts';
import { createWorkers, spawnNodeWorker } from '../../main/workers/workers.ts';
import { median } from '../../models/math/statistics.ts';
import { formatSeconds, measureSeconds, repeatAsync } from './measure.ts';

const RUN_COUNT = 3;
const MARKED_COUNT = 10;
/** For both prompts of the benchmark's essays, so that some points match and some do not. */
const KEY_POINTS = [
  'Students need phones to reach their parents in an emergency.',
  'Phones distract students during class.',
  'Phones should be allowed at lunch and in free time.',
  'The software can tell when a student is confused or bored.',
  'The computer could change the lesson to suit the student.',
];
const CHANGED_POINTS = [
  'Students could use phones to cheat.',
  'Phones can be lost or stolen.',
  'A smile can be false.',
];

const STARTER = STARTER_RUBRICS[0].rubric;
const withKeyPoints = (rubric, keyPoints) => ({
  ...rubric,
  criteria: rubric.criteria.with(0, { ...rubric.criteria[0], keyPoints }),
});
const RUBRICS = {
  'No checks': { ...STARTER, criteria: STARTER.criteria.map((criterion) => ({ ...criterion, checks: [] })) },
  'Proposed checks': STARTER,
  'Also five key points': withKeyPoints(STARTER, KEY_POINTS),
};

/** Starts new worker processes, so that every rubric pays for loading its models. */
async function timeRubric({ rootDirectory, essayDirectory, students }, rubric) {
  const application = new Application(
    new Workspace(join(rootDirectory, crypto.randomUUID()), spawnNodeWorker, 'window'),
    {
      workers: createWorkers(spawnNodeWorker),
      dialogs: { chooseFiles: async () => [essayDirectory] },
      onEvent: () => undefined,
      onAlert: () => undefined,
    },
  );
  await application.open();
  const services = await application.getServices();
  async function call(name, input) {
    const { value, error } = await dispatchCall(services, name, input);
    if (error) throw new Error(`${name} failed: ${error.message}`);
    return value;
  }
  const details = { title: 'Bench', classes: ['Bench'], prompts: [], sources: [] };
  const id = await call('createAssignment', { details, rubric });
  const timeUntilIdle = (work) => measureSeconds(() => work().then(() => services.scheduler.waitUntilIdle(id)));

  const importSeconds = await timeUntilIdle(async () => {
    await call('chooseEssays', { id, from: 'essay-directory' });
    await call('confirmImport', {});
  });
  const { grades, assignment } = await call('getClassView', { id });
  const unmarked = [...grades];
  const refitTimes = await repeatAsync(MARKED_COUNT, () => {
    const { id: essayId, student } = unmarked.pop();
    const value = students.find(({ name }) => name === student).score;
    return timeUntilIdle(() =>
      call('saveMark', { essayId, criterionId: assignment.rubric.criteria[0].id, value, origin: 'teacher' }),
    );
  });
  const changeTimes = [];
  for (const point of rubric.criteria[0].keyPoints ? CHANGED_POINTS : []) {
    const changed = withKeyPoints(assignment.rubric, KEY_POINTS.with(0, point));
    changeTimes.push(await timeUntilIdle(() => call('changeRubric', { id, rubric: changed })));
  }
  await application.close();
  return [importSeconds, median(refitTimes), changeTimes.length > 0 ? median(changeTimes) : NaN];
}

/** The rubrics take turns, so that a drift in the machine's speed affects all alike. */
export async function timeChecks(files) {
  const runs = await repeatAsync(RUN_COUNT, async () => {
    const times = [];
    for (const rubric of Object.values(RUBRICS)) times.push(await timeRubric(files, rubric));
    return times;
  });
  const rowNames = ['Imported, read, checked and scored', 'Refit, after a mark', 'One key point changed'];
  const formatCell = (column, row) => {
    const seconds = median(runs.map((times) => times[column][row]));
    return Number.isNaN(seconds) ? '–' : formatSeconds(seconds);
  };
  return Object.fromEntries(
    Object.keys(RUBRICS).map((name, column) => [
      name,
      Object.fromEntries(rowNames.map((rowName, row) => [rowName, formatCell(column, row)])),
    ]),
  );
}
