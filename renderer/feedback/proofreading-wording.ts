import type { ProofreadTask, ProofreadingIssue } from '../../main/domain/feedback/proofreading.ts';

export const DIALECT_NAMES: ProofreadTask['dialect'][] = ['American', 'British', 'Canadian', 'Australian'];

export function formatIssueComment({ isSpelling, replacement, message }: ProofreadingIssue): string {
  if (replacement) return `Did you mean “${replacement}”?`;
  return isSpelling ? 'Check this spelling.' : `Check this. ${message}`;
}
