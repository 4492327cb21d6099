import type { ClassView } from '../../main/api/views.ts';
import type { Grade } from '../../main/domain/grades/grade.ts';
import { sortGrades } from '../class/order.ts';
import type { EssayCursor } from './essay-cursor.svelte.ts';
import { createRowQueue, type EssayQueue, type RowPurpose } from './queue.ts';
import { isSettled } from './row-progress.ts';

/** The index of the only criterion whose mark or approval differs, if there is exactly one. */
function findChangedCriterionIndex(before?: Grade, after?: Grade): number | undefined {
  if (!before || before.cells.length !== after?.cells.length) return undefined;
  const serialiseCell = (cell: Grade['cells'][number]): string => (isSettled(cell) ? `${cell!.by} ${cell!.score}` : '');
  const indexes = [...before.cells.keys()].filter(
    (index) => serialiseCell(before.cells[index]) !== serialiseCell(after.cells[index]),
  );
  return indexes.length === 1 ? indexes[0] : undefined;
}

/** Moves a cursor from the whole rubric to one criterion across the class, and back, staying on the open essay. */
export class RowNavigation {
  /** The criterion to activate on returning from its row. */
  returnIndex = $state<number>();
  readonly #cursor: EssayCursor;
  readonly #getView: () => ClassView;
  /** The queue from which the row was opened. */
  #rubricQueue: EssayQueue | undefined;
  #gradesBeforeRevert: Grade[] = [];

  constructor(cursor: EssayCursor, getView: () => ClassView) {
    this.#cursor = cursor;
    this.#getView = getView;
  }

  get isRow(): boolean {
    return this.#cursor.queue.criterionId !== undefined;
  }

  /** The index of the row's criterion in the rubric, or -1. */
  get rowIndex(): number {
    return this.#getView().assignment.rubric.criteria.findIndex(({ id }) => id === this.#cursor.queue.criterionId);
  }

  /** A queue that is not the table's, such as a round of ten, widens to the whole class. */
  readonly openRow = (criterionIndex: number, purpose: RowPurpose): void => {
    const [{ queue, essayId }, view] = [this.#cursor, this.#getView()];
    const ids = queue.isFromTable
      ? queue.ids
      : sortGrades(view.grades, { key: 'student', descending: false }).map(({ id }) => id);
    this.#rubricQueue = queue;
    this.#cursor.openQueue({ ...createRowQueue(view, ids, criterionIndex, purpose), startIndex: ids.indexOf(essayId) });
  };

  readonly openWholeRubric = (): void => {
    const { queue, essayId } = this.#cursor;
    const nextQueue = this.#rubricQueue?.ids.includes(essayId)
      ? this.#rubricQueue
      : { purpose: 'browse' as const, isFromTable: true, ids: queue.ids };
    this.returnIndex = this.rowIndex;
    this.#cursor.openQueue({ ...nextQueue, startIndex: nextQueue.ids.indexOf(essayId) });
  };

  /** Call before a step is undone or redone. */
  readonly snapshotGrades = async (): Promise<void> => void (this.#gradesBeforeRevert = this.#getView().grades);

  /**
   * Moves to the essay of a reverted step if it is in the queue, and to its row. Returns false if the row's criterion or any
   * of the queue's essays has gone.
   */
  moveToRevertedStep(essayId: number): boolean {
    const [{ queue, index }, { grades, assignment }] = [this.#cursor, this.#getView()];
    // eslint-disable-next-line svelte/prefer-svelte-reactivity -- Nothing renders it.
    const gradesById = new Map(grades.map((grade) => [grade.id, grade]));
    if (!queue.ids.every((id) => gradesById.has(id)) || (this.isRow && this.rowIndex < 0)) return false;
    const startIndex = queue.ids.includes(essayId) ? queue.ids.indexOf(essayId) : index;
    const previousGrade = this.#gradesBeforeRevert.find(({ id }) => id === essayId);
    const changedIndex = findChangedCriterionIndex(previousGrade, gradesById.get(essayId)) ?? this.rowIndex;
    if (this.isRow && changedIndex !== this.rowIndex) {
      // Another row opens with its score hidden, since the teacher may have been marking it blind.
      const criterionId = assignment.rubric.criteria[changedIndex].id;
      this.#cursor.openQueue({ ...queue, purpose: 'mark', criterionId, startIndex });
    } else this.#cursor.moveTo(startIndex);
    return true;
  }
}
