// A form appends a row each time that a student answers it.
import { isBlankAnswer } from '../../domain/assignments/questions.ts';
import { isNameVariant } from '../../domain/students/name-variants.ts';
import { normaliseId, normaliseName } from '../../domain/students/names.ts';
import type { Author } from '../../domain/students/student.ts';
import type { ExtractedSubmission } from './submission.ts';
import { addFirstAttempt } from './timestamps.ts';

export interface FormResponse {
  submission: ExtractedSubmission;
  /** The one-based row number. */
  line: number;
  time: number;
}

function getRespondentKey({ submission: { author }, line }: FormResponse): string {
  if (author.studentId) return `id ${normaliseId(author.studentId)}`;
  const nameKey = normaliseName(author.student ?? '');
  return nameKey ? `name ${nameKey} ${normaliseName(author.section ?? '')}` : `row ${line}`;
}

const isSameRespondent = (a: Author, b: Author): boolean =>
  a.student === null || b.student === null || isNameVariant(a.student, b.student);

/**
 * Keeps each student's latest response that has an essay, in row order. A name alone does not prove that two responses
 * are one student's, so a different text that is dropped on that evidence is reported.
 */
export function selectLatestResponses(file: string, responses: FormResponse[]): ExtractedSubmission[] {
  const hasEssay = ({ submission: { essay } }: FormResponse): number =>
    Number(essay !== undefined) + Number(essay?.answers?.some((answer) => !isBlankAnswer(answer)) ?? false);
  const ordered = responses.toSorted((a, b) => hasEssay(a) - hasEssay(b) || a.time - b.time);
  const byRespondent = Map.groupBy(ordered, getRespondentKey);
  return responses.flatMap((response): ExtractedSubmission[] => {
    const { author, essay } = response.submission;
    const attempts = byRespondent
      .get(getRespondentKey(response))!
      .filter(({ submission }) => isSameRespondent(author, submission.author));
    const latest = attempts.at(-1)!;
    if (latest === response) {
      const first = attempts.find((attempt) => hasEssay(attempt) === hasEssay(latest))!;
      return [{ ...response.submission, timing: addFirstAttempt(response.submission.timing, first.submission.timing) }];
    }
    if (author.studentId || !essay || essay.text === latest.submission.essay?.text) return [];
    const message = `Row ${response.line} was left out, because ${author.student} answered again in row ${latest.line}. If they are two students, add a Student ID or Period column.`;
    return [{ author, nameCandidates: [], problems: [{ file, cause: 'ambiguous', message }] }];
  });
}
