// Whether each of a final's checks held in its draft, and whether it holds now.
import { isUndecided, type FindingPassage } from '../../../models/scorer/measure.ts';
import { describeCheck } from '../checks/check-labels.ts';
import { isSure } from '../checks/requirements.ts';
import { isMet, listAbsences, listScoreVerdicts, type EssayEvidence } from '../feedback/absences.ts';
import type { AssignmentExpectations, Expectation } from '../feedback/expectations.ts';

export type CheckState = 'met' | 'probably-met' | 'probably-unmet' | 'unmet' | 'unknown';

export interface CheckChange {
  label: string;
  /** The title of a worksheet's question, or empty. */
  question: string;
  /** Absent if the draft's rubric did not ask for the same. */
  before?: CheckState;
  after: CheckState;
  /** In the final's text. */
  passage?: FindingPassage;
}

export interface JudgedEssay {
  expected: AssignmentExpectations;
  evidence: EssayEvidence;
}

function getCheckState({ expected, evidence }: JudgedEssay, expectation: Expectation): CheckState {
  const [absence] = listAbsences({ ...expected, expectations: [expectation] }, evidence);
  if (absence) return absence.certainty === 'sure' ? 'unmet' : 'probably-unmet';
  const verdicts = listScoreVerdicts(expected.criteria, expectation, evidence.cells);
  const finding = evidence.findings.get(expectation);
  const isFound = finding !== undefined && isMet(expectation, finding);
  if (isFound && (finding.isCorrected || isSure(finding))) return 'met';
  // A level's wording is read by rule, so a mark alone does not make the result sure.
  if (verdicts.some(({ verdict, by }) => verdict === 'met' && by === 'teacher'))
    return isFound ? 'met' : 'probably-met';
  return isFound && !isUndecided(expectation.check, finding) ? 'probably-met' : 'unknown';
}

const serialise = ({ question, key, range }: Expectation): string =>
  JSON.stringify([question, key, range.min, range.max]);

/** Omits a check that the app can judge in neither essay. */
export function listCheckChanges(draft: JudgedEssay, final: JudgedEssay): CheckChange[] {
  const draftExpectations = new Map(draft.expected.expectations.map((each) => [serialise(each), each]));
  const changes = final.expected.expectations.map((expectation): CheckChange => {
    const { check, range, question } = expectation;
    const [earlier, finding] = [
      draftExpectations.get(serialise(expectation)),
      final.evidence.findings.get(expectation),
    ];
    return {
      label: describeCheck(check, { points: 0, ...range }),
      question,
      before: earlier && getCheckState(draft, earlier),
      after: getCheckState(final, expectation),
      passage: finding && isMet(expectation, finding) ? finding.passages.at(0) : undefined,
    };
  });
  return changes.filter(({ before = 'unknown', after }) => before !== 'unknown' || after !== 'unknown');
}
