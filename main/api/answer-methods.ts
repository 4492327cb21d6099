import { z } from 'zod';
import { listCommonErrors } from '../app/insight/common-errors.ts';
import { approveAnswers, getQuestionView, markAnswers, separateAnswers } from '../app/marking/answers.ts';
import { assignmentIdSchema, classScopeSchema, defineMethod, essayIdSchema } from './method.ts';

const criterionSchema = assignmentIdSchema.extend({ criterionId: z.number().int() });
const answersSchema = criterionSchema.extend({ essayIds: z.array(z.number().int()).min(1) });
const commentSchema = z.string().trim().max(20_000, 'A comment can have at most 20,000 characters');

export const answerMethods = {
  getQuestionView: defineMethod(
    criterionSchema.extend({ shouldShowScores: z.boolean().optional(), shouldRank: z.boolean().optional() }),
    (services, selection) => getQuestionView(services, selection),
  ),
  markAnswers: defineMethod(
    answersSchema.extend({ value: z.number().nullable().optional(), comment: commentSchema.optional() }),
    (services, selection) => markAnswers(services, selection),
  ),
  separateAnswers: defineMethod(answersSchema.extend({ isSeparated: z.boolean() }), (services, selection) =>
    separateAnswers(services, selection),
  ),
  approveAnswers: defineMethod(
    criterionSchema.extend({
      rubricVersionId: z.number().int(),
      shown: z.array(essayIdSchema.extend({ score: z.number() })),
    }),
    (services, selection) => approveAnswers(services, selection),
  ),
  listCommonErrors: defineMethod(classScopeSchema, (services, { id, classId }) =>
    listCommonErrors(services, id, classId),
  ),
};
