// Drafts an essay's feedback: a strength and the next steps, none of which contradicts a score or a correction.
import type { Absence, EssayEvidence } from './absences.ts';
import { createDraftContext, type DraftText } from './draft-context.ts';
import { describeSteps, isRelevant, selectSteps } from './draft-steps.ts';
import { describeStrengths } from './draft-strengths.ts';
import type { AssignmentExpectations } from './expectations.ts';

export interface Draft {
  /** Paragraphs. Empty if there is nothing true to say. */
  body: string;
  /** The unsure absences that `body` would state if the teacher confirmed them. */
  doubts: Absence[];
}

export function draftFeedback(assignment: AssignmentExpectations, evidence: EssayEvidence, essay: DraftText): Draft {
  const context = createDraftContext(assignment, evidence, essay);
  const steps = selectSteps(context);
  return {
    body: [...describeStrengths(context, steps), ...describeSteps(context, steps)].join('\n\n'),
    doubts: context.absences.filter((absence) => absence.certainty === 'unsure' && isRelevant(context, absence)),
  };
}
