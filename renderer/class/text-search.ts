import type { Grade } from '../../main/domain/grades/grade.ts';
import { callApi } from '../api.ts';
import { preferences } from '../preferences.svelte.ts';
import { selectVisibleMatches } from './anonymity.ts';

/** The ids of the essays whose text, as it is displayed, contains `phrase`. */
export async function searchVisibleTexts(
  assignmentId: number,
  phrase: string,
  getGrades: () => Grade[],
): Promise<number[]> {
  const input = { id: assignmentId, phrase };
  if (!preferences.hideNames) return callApi('searchTexts', input);
  return selectVisibleMatches(await callApi('searchParagraphs', input), getGrades(), phrase);
}
