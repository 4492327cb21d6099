export interface ProofreadTask {
  text: string;
  dialect: 'American' | 'British' | 'Canadian' | 'Australian';
}

/** A possible error. The checker has many false negatives and some false positives, so no score depends on it. */
export interface ProofreadingIssue {
  start: number;
  end: number;
  isSpelling: boolean;
  message: string;
  replacement: string | null;
}
