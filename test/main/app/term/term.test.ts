// Plays seeded sequences of a teacher's actions against the real core, and compares it with a model after each step.
// For a long run: TERM_SEED_COUNT=200 npm test -- term.test
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { dispatchCall } from '../../../../main/api/api.ts';
import { createRandom } from '../../../../models/math/random.ts';
import { createTempDirectory, createTempFile } from '../../../fixtures/temp-files.ts';
import { buildCsv, DETAILS, openApp, RUBRIC } from '../../../fixtures/workspace.ts';
import { ACTIONS, CLASS_NAMES, restoreAssignment, ROSTER } from './actions.ts';
import { checkInvariants } from './invariants.ts';
import { createAssignmentModel } from './term-model.ts';

const SEEDS = Array.from({ length: Number(process.env.TERM_SEED_COUNT ?? 2) }, (_, index) => index + 1);
const STEP_COUNT = 150;
/** Longer than the interval within which edits of one field form one undo step. */
const STEP_INTERVAL_MS = 3000;
const ACTION_NAMES = Object.entries(ACTIONS).flatMap(([name, [frequency]]) => Array(frequency).fill(name));
const INITIAL_CLASS_NAMES = Object.fromEntries(Object.keys(ROSTER).map((id, index) => [id, CLASS_NAMES[index % 2]]));

class Term {
  stacks = { undo: [], redo: [] };
  /** The serials of the versions whose model scores were shown. No undo takes that back. */
  exposed = new Set();
  authorsByText = new Map();
  copiedTexts = new Set();
  nextSerial = 1;
  /** The model before the call that is next to be made. */
  #snapshot;
  #outputDirectory = createTempDirectory({});

  constructor(app, assignmentIds, seed) {
    this.app = app;
    this.random = createRandom(seed);
    this.model = {
      names: { ...ROSTER },
      classNames: { ...INITIAL_CLASS_NAMES },
      assignments: assignmentIds.map(createAssignmentModel),
    };
    this.#snapshot = structuredClone(this.model);
  }

  pick = (items) => items[Math.floor(this.random() * items.length)];
  createOutputPath = () => join(this.#outputDirectory, `${crypto.randomUUID()}.csv`);
  loadRubric = async ({ id }) => (await this.app.call('getClassView', { id })).assignment.rubric;

  /** A call that is not undoable leaves no snapshot, so any change that it made fails the next undo. */
  async call(name, input?) {
    const result = await dispatchCall(this.app.services, name, input);
    if ('error' in result) throw new Error(result.error.message);
    if (result.isUndoable) this.stacks = { undo: [...this.stacks.undo, this.#snapshot], redo: [] };
    return result.value;
  }

  async revertStep(direction, inverse) {
    const step = await this.app.call(`${direction}Step`);
    expect(step === null).toBe(this.stacks[direction].length === 0);
    if (!step) return;
    this.stacks[inverse].push(this.#snapshot);
    this.model = structuredClone(this.stacks[direction].pop());
  }

  async runStep(action) {
    await action();
    this.#snapshot = structuredClone(this.model);
    vi.setSystemTime(Date.now() + STEP_INTERVAL_MS);
    await checkInvariants(this);
  }
}

test.each(SEEDS)('a random term with seed %i releases only right grades and loses nothing', async (seed) => {
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => void vi.useRealTimers());
  const details = { ...DETAILS, classes: CLASS_NAMES };
  const app = await openApp({ details });
  const secondId = await app.call('createAssignment', { details: { ...details, title: 'Phones' }, rubric: RUBRIC });
  // Without a roster, a unique name outranks an unknown id, so a second student of that name would join the first.
  const rosterRows = Object.entries(ROSTER).map(([studentId, name]) => [
    name,
    studentId,
    INITIAL_CLASS_NAMES[studentId],
  ]);
  await app.importEssays(createTempFile('roster.csv', buildCsv([['Student', 'Student ID', 'Class'], ...rosterRows])));
  app.services.history.clear();
  const term = new Term(app, [app.id, secondId], seed);

  const playedNames = [];
  for (let stepIndex = 0; stepIndex < STEP_COUNT; stepIndex++) {
    const [name, assignment] = [term.pick(ACTION_NAMES), term.pick(term.model.assignments)];
    const action = assignment.isRemoved && !name.endsWith('Step') ? restoreAssignment : ACTIONS[name][1];
    playedNames.push(`${action === restoreAssignment ? 'restoreAssignment' : name}(${assignment.id})`);
    await term
      .runStep(() => action(term, assignment))
      .catch((error) => {
        error.message = `After ${playedNames.join(', ')}: ${error.message}`;
        throw error;
      });
  }
});
