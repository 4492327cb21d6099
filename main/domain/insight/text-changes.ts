// The differences between two versions of a text.
import { diffArrays, diffWords } from 'diff';

export interface TextChange {
  text: string;
  kind: 'kept' | 'added' | 'removed';
}

/** Diffing unrelated texts takes quadratic time, so above this edit distance a passage is shown as replaced. */
const MAX_EDITS = 1500;
/** A passage that keeps less than this fraction of its characters is shown as replaced, not as scattered words. */
const MIN_KEPT_FRACTION = 0.3;
const SENTENCE_BOUNDARY = /(?=\S)(?<=[.!?]["”’)]?\s{1,3}|\n)/;

const getKind = ({ added, removed }: { added: boolean; removed: boolean }): TextChange['kind'] =>
  added ? 'added' : removed ? 'removed' : 'kept';

function diffPassages(before: string, after: string): TextChange[] {
  const changes = before && after ? diffWords(before, after, { maxEditLength: MAX_EDITS }) : undefined;
  const keptLength = changes?.reduce(
    (total, change) => total + (getKind(change) === 'kept' ? change.value.length : 0),
    0,
  );
  if (changes && keptLength! >= MIN_KEPT_FRACTION * Math.min(before.length, after.length))
    return changes.map((change) => ({ text: change.value, kind: getKind(change) }));
  const replacement: TextChange[] = [
    { text: before, kind: 'removed' },
    { text: after, kind: 'added' },
  ];
  return replacement.filter(({ text }) => text);
}

/**
 * Compares sentences, and then the words of those that differ. Apart from white space, the kept and removed texts make up
 * `before`, and the kept and added ones `after`. Null if either is a scan.
 */
export function diffVersions(before: string | null, after: string | null): TextChange[] | null {
  if (before === null || after === null) return null;
  const [oldSentences, newSentences] = [before, after].map((text) => text.split(SENTENCE_BOUNDARY));
  const runs = diffArrays(oldSentences, newSentences, {
    comparator: (a, b) => a.trimEnd() === b.trimEnd(),
    maxEditLength: MAX_EDITS,
  });
  if (!runs) return diffPassages(before, after);
  const changes: TextChange[] = [];
  let pending = { added: '', removed: '' };
  for (const run of runs) {
    const [kind, text] = [getKind(run), run.value.join('')];
    if (kind === 'kept') {
      changes.push(...diffPassages(pending.removed, pending.added), { text, kind });
      pending = { added: '', removed: '' };
    } else pending[kind] += text;
  }
  return [...changes, ...diffPassages(pending.removed, pending.added)];
}
