// Drafts the feedback on a worksheet or a short answer.
import { describeAbsences } from './absence-wording.ts';
import { listAbsences, type Absence, type EssayEvidence } from './absences.ts';
import { listDraftRows, type DraftRow } from './draft-rows.ts';
import type { Draft } from './draft.ts';
import type { AssignmentExpectations } from './expectations.ts';
import { QuotableText, quoteText } from './quotable-text.ts';

const endSentence = (text: string): string => (/[.!?]["”’')]?$/.test(text) ? text : `${text}.`);

function describeHeading({ criterion: { name, question, questionText } }: DraftRow): string {
  const wording = questionText || question;
  if (!wording || wording === name) return /[.!?:]$/.test(name) ? name : `${name}:`;
  return wording.startsWith(name.replace(/…$/, '')) ? endSentence(wording) : `${name}, ${quoteText(wording)}`;
}

/** What a full answer says, which is true whatever the student wrote. */
function describeFullAnswer({ criterion: { keyPoints = [] }, goal }: DraftRow): string | undefined {
  if (keyPoints.length === 0) return goal ? `Aim for this: ${quoteText(goal)}` : undefined;
  const points = keyPoints.map(endSentence).join(' ');
  return keyPoints.length === 1 ? `Compare with this answer: ${points}` : `Compare with these points: ${points}`;
}

function describeShortfall(
  { genre, criteria }: AssignmentExpectations,
  row: DraftRow,
  answer: string | undefined,
  absences: Absence[],
): string {
  const sure = answer ? absences.filter(({ certainty }) => certainty === 'sure') : [];
  const steps = [
    ...Map.groupBy(sure, ({ check, key }) => (check.kind === 'key-point' ? check.kind : key)).values(),
  ].map((group) => describeAbsences(group, genre, new QuotableText('', [], [])));
  const hasKeyPointStep = sure.some(({ check }) => check.kind === 'key-point');
  const advice = [...steps, !hasKeyPointStep && describeFullAnswer(row)].filter(Boolean);
  return [
    (criteria.length > 1 || row.criterion.question) && describeHeading(row),
    answer === '' ? 'You left this blank.' : answer && endSentence(`You wrote ${quoteText(answer)}`),
    ...(advice.length > 0
      ? advice
      : [answer ? 'Read the question again, and check that you answer every part of it.' : 'Have another try.']),
  ]
    .filter(Boolean)
    .join(' ');
}

/** `answers` is parallel to the criteria: empty for a blank answer, and undefined for one that has no text to quote. */
export function draftAnswerFeedback(
  assignment: AssignmentExpectations,
  evidence: EssayEvidence,
  answers: (string | undefined)[],
): Draft {
  const { full = [], short = [] } = Object.groupBy(
    listDraftRows(assignment.criteria, evidence.cells),
    ({ hasFullMarks }) => (hasFullMarks ? 'full' : 'short'),
  );
  const allAbsences = listAbsences(assignment, evidence);
  // A question's only key point is its answer, which the student is shown in any case.
  const listRowAbsences = ({ index, criterion }: DraftRow): Absence[] =>
    allAbsences.filter(
      ({ check, criterionIndices }) =>
        criterionIndices.includes(index) && (check.kind !== 'key-point' || criterion.keyPoints!.length > 1),
    );
  const names = new Intl.ListFormat('en-GB').format(
    full.map(({ criterion: { name } }) => (/^[\p{L}\p{N}]+(?: \d\w?)?$/u.test(name) ? name : quoteText(name))),
  );
  const praise = full.length === assignment.criteria.length ? '' : ` for ${names}`;
  const paragraphs = short.map((row) => describeShortfall(assignment, row, answers[row.index], listRowAbsences(row)));
  return {
    body: [...(full.length > 0 ? [`You have full marks${praise}.`] : []), ...paragraphs].join('\n\n'),
    doubts: [...new Set(short.flatMap(listRowAbsences))].filter(({ certainty }) => certainty === 'unsure'),
  };
}
