import { UserError } from '../../errors.ts';
import { findChangedVersionId } from '../../store/journal.ts';
import { loadLiveAssignmentTitle, loadVersionAuthor } from '../../store/removal.ts';
import type { ScoringServices } from '../scoring/scheduler.ts';
import type { Direction, HistoryService, Step } from './history.ts';

export interface RevertedStep {
  label: string;
  /** The essay that the step was made on, and its author's name. */
  essayId?: number;
  student?: string;
  /** Set if the step belongs to exactly one assignment, which still exists. */
  assignment?: { id: number; title: string };
}

/** Analysis jobs and refits write rows that refer to these tables. */
const JOB_PARENT_TABLES = ['assignments', 'versions', 'trained_models'];
/** Flags depend on these tables, so a refit is not enough. */
const ANALYSIS_INPUT_TABLES = [...JOB_PARENT_TABLES, 'submissions', 'assignment_texts'];

/** The assignments with a job in progress that would fail once reverting `step` has deleted its rows. */
function listBlockingAssignmentIds({ scheduler }: ScoringServices, step: Step): number[] {
  const deletesParent = step.changes.some(({ type, table }) => type === 'insert' && JOB_PARENT_TABLES.includes(table));
  return deletesParent ? step.assignmentIds.filter((id) => scheduler.isBusy(id)) : [];
}

/** Undoes or redoes one step, and refreshes the affected scores. Returns null if there is no such step. */
export async function revertStep(
  services: ScoringServices & HistoryService,
  direction: Direction,
): Promise<RevertedStep | null> {
  const { store, scheduler, history } = services;
  const step = history.peekStep(direction);
  if (!step) return null;

  const blockingIds = listBlockingAssignmentIds(services, step);
  if (blockingIds.length > 0) {
    for (const id of blockingIds) scheduler.cancelJob(id);
    await Promise.all(blockingIds.map((id) => scheduler.waitUntilIdle(id)));
    if (history.peekStep(direction) === step) return revertStep(services, direction);
    for (const id of blockingIds) if (loadLiveAssignmentTitle(store, id)) void scheduler.scheduleAnalysis(id);
    throw new UserError(`Did not ${direction} ${step.label}, because you made another change in the meantime.`);
  }

  history.revertStep(direction);
  const needsAnalysis = step.changes.some(({ table }) => ANALYSIS_INPUT_TABLES.includes(table));
  const assignments = step.assignmentIds.flatMap((id) => {
    const title = loadLiveAssignmentTitle(store, id);
    return title === undefined ? [] : { id, title };
  });
  for (const { id } of assignments) {
    if (needsAnalysis) void scheduler.scheduleAnalysis(id);
    else scheduler.scheduleRefresh(id);
  }
  const essayId = findChangedVersionId(store, step.changes);
  return {
    label: step.label,
    essayId,
    student: essayId === undefined ? undefined : loadVersionAuthor(store, essayId),
    assignment: step.assignmentIds.length === 1 ? assignments.at(0) : undefined,
  };
}
