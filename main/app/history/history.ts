// The undo and redo stacks of one store. They are in memory, so a restart, a restore or an erasure empties them.
import { UserError } from '../../errors.ts';
import { findChangedAssignmentIds, isRevertConflict, Journal, type RowChange } from '../../store/journal.ts';
import type { Store } from '../../store/store.ts';

export interface StepDescription {
  /** A noun phrase that follows "Undid" or "Redid". It names no student, because names may be hidden. */
  label: string;
  /** Consecutive calls with the same key, such as the keystrokes in one field, form one step. */
  mergeKey?: string;
  /** The step includes all directly preceding steps with this `mergeKey`, whatever their age. */
  absorbedKey?: string;
}

export interface Step extends StepDescription {
  changes: RowChange[];
  assignmentIds: number[];
  byteCount: number;
  /** The time of the last change, in ms. Zero once the step has been reverted, which ends merging. */
  updatedAt: number;
}

export type Direction = 'undo' | 'redo';

export interface HistoryService {
  history: History;
}

export const MAX_STEP_COUNT = 1000;
/** For each stack. Its newest step is retained at any size. */
const MAX_BYTE_COUNT = 64 * 2 ** 20;
const CHANGE_OVERHEAD_BYTES = 300;
const MERGE_INTERVAL_MS = 2000;
const MAX_MERGED_BYTE_COUNT = 4 * 2 ** 20;

function estimateByteCount(changes: RowChange[]): number {
  return changes
    .flatMap(({ previous }) => Object.values(previous))
    .reduce<number>(
      (sum, value) => sum + (value === null || typeof value === 'number' ? 8 : value.length),
      changes.length * CHANGE_OVERHEAD_BYTES,
    );
}

const listUpdatedColumns = ({ changes }: Step): Set<string> =>
  new Set(changes.flatMap(({ type, previous }) => (type === 'update' ? Object.keys(previous) : [])));

/** Whether `next` continues the typing of `previous`. Updates of different columns come from different fields. */
function continuesStep(previous: Step, next: Step): boolean {
  if (next.mergeKey === undefined || next.mergeKey !== previous.mergeKey) return false;
  if (next.updatedAt - previous.updatedAt > MERGE_INTERVAL_MS || previous.byteCount > MAX_MERGED_BYTE_COUNT)
    return false;
  const [previousColumns, nextColumns] = [previous, next].map(listUpdatedColumns);
  return previousColumns.size === 0 || nextColumns.size === 0 || !previousColumns.isDisjointFrom(nextColumns);
}

const mergeSteps = (previous: Step, next: Step): Step => ({
  ...next,
  changes: [...previous.changes, ...next.changes],
  assignmentIds: [...new Set([...previous.assignmentIds, ...next.assignmentIds])],
  byteCount: previous.byteCount + next.byteCount,
});

export class History {
  readonly #store: Store;
  #stacks: Record<Direction, Step[]> = { undo: [], redo: [] };
  #journal: Journal | undefined;

  constructor(store: Store) {
    this.#store = store;
  }

  /** Returns a view of the store whose writes form one step. `onRecord` is called after each of them. */
  beginStep(description: StepDescription, onRecord: () => void): Store {
    let ownStep: Step | undefined;
    // Created on first use, because the store may have failed to open.
    this.#journal ??= new Journal(this.#store);
    return this.#journal.createRecordingStore((changes) => {
      const { undo: steps } = this.#stacks;
      const shouldMerge = (previous: Step | undefined, next: Step): boolean =>
        previous !== undefined && (previous === ownStep || continuesStep(previous, next));
      let step: Step = {
        ...description,
        changes,
        assignmentIds: findChangedAssignmentIds(this.#store, changes),
        byteCount: estimateByteCount(changes),
        updatedAt: Date.now(),
      };
      if (shouldMerge(steps.at(-1), step)) step = mergeSteps(steps.pop()!, step);
      while (step.absorbedKey && steps.at(-1)?.mergeKey === step.absorbedKey) step = mergeSteps(steps.pop()!, step);
      this.#stacks.redo = [];
      this.#pushStep('undo', (ownStep = step));
      onRecord();
    });
  }

  peekStep(direction: Direction): Step | undefined {
    return this.#stacks[direction].at(-1);
  }

  /** Reverts the step that `peekStep` returns, and moves it to the other stack. A failed write leaves it in place. */
  revertStep(direction: Direction): void {
    const steps = this.#stacks[direction];
    const step = steps.at(-1)!;
    let changes: RowChange[];
    try {
      changes = this.#journal!.revertChanges(step.changes);
    } catch (error) {
      if (!isRevertConflict(error)) throw error;
      // The steps below it assume that it has been reverted.
      steps.length = 0;
      throw new UserError(`Cannot ${direction} ${step.label}, because later work depends on it. Nothing has changed.`);
    }
    steps.pop();
    if (steps.length > 0) steps.at(-1)!.updatedAt = 0;
    const inverse = { ...step, changes, byteCount: estimateByteCount(changes), updatedAt: 0 };
    this.#pushStep(direction === 'undo' ? 'redo' : 'undo', inverse);
  }

  clear(): void {
    this.#stacks = { undo: [], redo: [] };
  }

  #pushStep(direction: Direction, step: Step): void {
    const steps = this.#stacks[direction];
    steps.push(step);
    let byteCount = steps.reduce((sum, each) => sum + each.byteCount, 0);
    while (steps.length > MAX_STEP_COUNT || (steps.length > 1 && byteCount > MAX_BYTE_COUNT))
      byteCount -= steps.shift()!.byteCount;
  }
}
