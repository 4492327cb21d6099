import type { Passage } from '../text/repeats.ts';

export type FlagKind =
  | 'too-short'
  | 'not-english'
  | 'nonsense'
  | 'repeated'
  | 'copied'
  | 'near-copy'
  | 'off-topic'
  | 'padded'
  | 'no-substance'
  | 'unsupported-quotation'
  | 'contradicts-source'
  | 'unfamiliar';

export interface Flag {
  kind: FlagKind;
  passage?: Pick<Passage, 'start' | 'end'>;
  /** The classmate whose essay this is a near copy of. */
  other?: number;
}
