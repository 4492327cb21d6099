// Everything that a draft knows about one essay.
import { isErrorUnit, type FindingPassage } from '../../../models/scorer/measure.ts';
import type { Highlight } from '../submissions/highlights.ts';
import { listAbsences, type Absence, type EssayEvidence } from './absences.ts';
import { listDraftRows, type DraftRow } from './draft-rows.ts';
import type { AssignmentExpectations } from './expectations.ts';
import { QuotableText } from './quotable-text.ts';
import { listSkills, type CriterionSkills } from './skills.ts';

export interface DraftText {
  /** Empty for a scan. */
  text: string;
  /** Without headings. */
  sentences: FindingPassage[];
  spans: Highlight[];
  /** The teacher has corrected `spans`, and so has read the essay. */
  isCorrected: boolean;
}

export type SkillRow = DraftRow & CriterionSkills;

export interface DraftContext extends AssignmentExpectations {
  evidence: EssayEvidence;
  rows: SkillRow[];
  absences: Absence[];
  text: QuotableText;
}

/** Such a text may not be the student's own, or not an attempt at the task. */
const UNQUOTABLE_FLAGS = new Set(['copied', 'near-copy', 'off-topic', 'nonsense', 'not-english', 'too-short']);

/** A name may be a noun, a statement or a question, so it is always quoted. */
export const formatRowName = ({ criterion }: DraftRow): string => `“${criterion.name.replace(/(?<!\.)[.:]$/, '')}”`;

/** Whether the name is a checklist's statement or question, such as "Has a conclusion", and not a noun. */
export const isGoalName = ({ criterion }: DraftRow): boolean =>
  /^(?:has|is|does|includes|uses|avoids|opens|begins|starts|ends|explains|states|cites|gives|provides|answers|restates|follows|stays|contains|addresses|identifies|describes|i) |\?$/i.test(
    criterion.name,
  );

export function createDraftContext(
  assignment: AssignmentExpectations,
  evidence: EssayEvidence,
  essay: DraftText,
): DraftContext {
  const canQuote = essay.isCorrected || evidence.flags.every(({ kind }) => !UNQUOTABLE_FLAGS.has(kind));
  const errors = [...evidence.findings].flatMap(([{ check }, { passages }]) =>
    check.kind === 'count' && isErrorUnit(check.unit) ? passages : [],
  );
  return {
    ...assignment,
    evidence,
    rows: listDraftRows(assignment.criteria, evidence.cells).map((row) => ({
      ...row,
      ...listSkills(row.criterion, assignment.genre),
    })),
    absences: listAbsences(assignment, evidence),
    text: new QuotableText(essay.text, canQuote ? essay.sentences : [], essay.spans, errors),
  };
}
