import { z } from 'zod';
import { getLearnedRubric } from '../app/scoring/learned-rubric.ts';
import { assignmentIdSchema, defineMethod } from './method.ts';

export const scoringMethods = {
  /** Called when an import is likely to follow. */
  warmUpWorkers: defineMethod(z.void(), ({ scheduler }) => scheduler.warmUpWorkers()),
  /** Resumes analysis after a cancellation, a crash or a reader update. */
  analyseEssays: defineMethod(assignmentIdSchema, ({ scheduler }, { id }) => void scheduler.scheduleAnalysis(id)),
  /** Applies a newly trained model, and marks that were stored but not fitted before the app last exited. */
  refreshScores: defineMethod(assignmentIdSchema, ({ scheduler }, { id }) => scheduler.scheduleRefresh(id)),
  cancelJob: defineMethod(assignmentIdSchema, ({ scheduler }, { id }) => scheduler.cancelJob(id)),
  getLearnedRubric: defineMethod(assignmentIdSchema, (services, { id }) => getLearnedRubric(services, id)),
};
