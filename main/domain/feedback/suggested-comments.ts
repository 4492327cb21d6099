// A suggested comment is computed on request and never stored, so nothing that reads an essay's comments can see it.
import type { Suggestion } from '../../../models/comments/suggest-comments.ts';
import type { ExcludedPart } from '../submissions/extraction.ts';
import type { Anchor } from '../submissions/layout.ts';

export interface SuggestedComment extends Anchor, Pick<Suggestion, 'key' | 'body' | 'origin'> {}

export interface SuggestionDecision extends Pick<SuggestedComment, 'key' | 'start' | 'end'> {
  versionId: number;
  isAccepted: boolean;
}

/** After this many dismissals of one point in an assignment, and no acceptance, it is no longer suggested there. */
const MAX_DISMISSALS = 5;

/** `decisions` are those of the whole assignment. */
export function selectOpenSuggestions(
  suggestions: SuggestedComment[],
  versionId: number,
  decisions: SuggestionDecision[],
): SuggestedComment[] {
  const ownDecisions = decisions.filter((decision) => decision.versionId === versionId);
  const byKey = Map.groupBy(decisions, ({ key }) => key);
  return suggestions.filter(({ key, start, end }) => {
    const history = byKey.get(key) ?? [];
    if (history.length >= MAX_DISMISSALS && history.every(({ isAccepted }) => !isAccepted)) return false;
    return !ownDecisions.some((other) => other.key === key || (other.start === start && other.end === end));
  });
}

const PART_SEPARATOR = '\n\n';

/** The text that the checks read as the reference list, with the offset of each excluded part in it. */
export function joinReferenceParts(parts: ExcludedPart[]): { text: string; offsets: Map<number, number> } {
  const offsets = new Map<number, number>();
  let text = '';
  for (const [partIndex, part] of parts.entries()) {
    if (part.kind !== 'references') continue;
    if (offsets.size > 0) text += PART_SEPARATOR;
    offsets.set(partIndex, text.length);
    text += part.text;
  }
  return { text, offsets };
}

/** `offsets` are from `joinReferenceParts`. */
export function anchorSuggestion(
  { isInReferenceList, ...suggestion }: Suggestion,
  offsets: Map<number, number>,
): SuggestedComment {
  if (!isInReferenceList) return suggestion;
  const [partIndex, offset] = [...offsets].findLast(([, start]) => start <= suggestion.start)!;
  return { ...suggestion, partIndex, start: suggestion.start - offset, end: suggestion.end - offset };
}
