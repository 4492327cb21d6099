import { checkCommentRange, type PassageComment } from '../../domain/feedback/comments.ts';
import {
  insertPassageComment,
  loadBankComments,
  updateCommentBank,
  updateEssayComment,
  updatePassageComment,
} from '../../store/comments.ts';
import { loadEssayText } from '../../store/essays.ts';
import type { StoreService } from '../services.ts';

/** Returns the id of the new comment. */
export function addComment({ store }: StoreService, essayId: number, comment: Omit<PassageComment, 'id'>): number {
  checkCommentRange(loadEssayText(store, essayId), comment);
  return insertPassageComment(store, essayId, comment);
}

/** Null deletes the comment. */
export function editComment({ store }: StoreService, commentId: number, body: string | null): void {
  updatePassageComment(store, commentId, body);
}

/** An empty `body` deletes the comment on the whole essay. */
export function saveEssayComment({ store }: StoreService, essayId: number, body: string): void {
  updateEssayComment(store, essayId, body);
}

export function listBankComments({ store }: StoreService): string[] {
  return loadBankComments(store);
}

export function setCommentInBank({ store }: StoreService, body: string, isInBank: boolean): void {
  updateCommentBank(store, body, isInBank);
}
