import { z } from 'zod';
import {
  addComment,
  editComment,
  listBankComments,
  saveEssayComment,
  setCommentInBank,
} from '../app/feedback/comments.ts';
import { editFeedback, getFeedback, proofreadEssay } from '../app/feedback/feedback.ts';
import {
  acceptSuggestedComment,
  dismissSuggestedComment,
  listSuggestedComments,
} from '../app/feedback/suggested-comments.ts';
import { defineMethod, essayIdSchema } from './method.ts';

const bodySchema = z.string().max(20_000, 'A comment can have at most 20,000 characters');
const offsetSchema = z.number().int().min(0);
const suggestionSchema = essayIdSchema.extend({ key: z.string().max(100), start: offsetSchema, end: offsetSchema });

export const feedbackMethods = {
  getFeedback: defineMethod(
    essayIdSchema.extend({ includeModelScores: z.boolean() }),
    (services, { essayId, includeModelScores }) => getFeedback(services, essayId, includeModelScores),
  ),
  editFeedback: defineMethod(
    essayIdSchema.extend({ body: bodySchema.nullable(), includeModelScores: z.boolean().optional() }),
    (services, { essayId, body, includeModelScores }) => editFeedback(services, essayId, body, includeModelScores),
  ),
  proofreadEssay: defineMethod(
    essayIdSchema.extend({ dialect: z.enum(['American', 'British', 'Canadian', 'Australian']) }),
    (services, { essayId, dialect }) => proofreadEssay(services, essayId, dialect),
  ),

  saveEssayComment: defineMethod(
    essayIdSchema.extend({ body: z.string().trim().max(20_000) }),
    (services, { essayId, body }) => saveEssayComment(services, essayId, body),
  ),
  addComment: defineMethod(
    essayIdSchema.extend({
      partIndex: offsetSchema.optional(),
      start: offsetSchema,
      end: offsetSchema,
      body: bodySchema,
    }),
    (services, { essayId, ...comment }) => addComment(services, essayId, comment),
  ),
  editComment: defineMethod(
    z.object({ commentId: z.number().int(), body: bodySchema.nullable() }),
    (services, { commentId, body }) => editComment(services, commentId, body),
  ),
  listSuggestedComments: defineMethod(essayIdSchema, (services, { essayId }) =>
    listSuggestedComments(services, essayId),
  ),
  acceptSuggestedComment: defineMethod(
    suggestionSchema.extend({ partIndex: offsetSchema.optional(), body: bodySchema }),
    (services, { essayId, ...suggestion }) => acceptSuggestedComment(services, essayId, suggestion),
  ),
  dismissSuggestedComment: defineMethod(suggestionSchema, (services, { essayId, ...suggestion }) =>
    dismissSuggestedComment(services, essayId, suggestion),
  ),
  listBankComments: defineMethod(z.void(), listBankComments),
  setCommentInBank: defineMethod(
    z.object({ body: bodySchema.trim().min(1, 'Write the comment first'), isInBank: z.boolean() }),
    (services, { body, isInBank }) => setCommentInBank(services, body, isInBank),
  ),
};
