import { createPhraseMatcher } from '../../domain/submissions/essay.ts';
import { loadEssays, loadEssayText } from '../../store/essays.ts';
import type { StoreService } from '../services.ts';

/** The paragraphs that contain `phrase`, by essay, so that the caller can discount matches within hidden names. */
export function searchParagraphs(
  { store }: StoreService,
  assignmentId: number,
  phrase: string,
): { essayId: number; paragraphs: string[] }[] {
  const containsPhrase = createPhraseMatcher(phrase);
  return loadEssays(store, assignmentId).flatMap(({ id }) => {
    const paragraphs = (loadEssayText(store, id).text ?? '').split('\n\n').filter(containsPhrase);
    return paragraphs.length > 0 ? { essayId: id, paragraphs } : [];
  });
}
