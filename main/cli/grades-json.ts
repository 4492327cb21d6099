import { isSureEstimate } from '../../models/answers/answer-task.ts';
import { listAttachmentFiles } from '../app/assignments/essay-versions.ts';
import type { ClassRun } from '../app/batch/class-run.ts';
import { getEssayChecks } from '../app/marking/checks.ts';
import { getHighlightedEssay, hasHighlights } from '../app/marking/essay.ts';
import { exposeScores } from '../app/marking/model-scores.ts';
import { findAnswer } from '../domain/assignments/answers.ts';
import { isBlankAnswer } from '../domain/assignments/questions.ts';
import type { CheckResult } from '../domain/checks/check-results.ts';
import type { Grade } from '../domain/grades/grade.ts';
import { isLate } from '../domain/grades/lateness.ts';
import type { MissingWork } from '../domain/students/roster.ts';
import { getHiddenText } from '../domain/submissions/hidden-text.ts';
import { escapeControlCharacters } from '../domain/text/control-characters.ts';
import { releaseGrade } from '../domain/grades/release.ts';

function formatChecks(results: CheckResult[]): object[] | undefined {
  if (results.length === 0) return undefined;
  return results.map(({ label, isMet, isContradicted, isUndecided, count, confidence, note, passages }) => ({
    label,
    isMet,
    isContradicted: isContradicted || undefined,
    isUndecided: isUndecided || undefined,
    count,
    confidence,
    note,
    start: passages.at(0)?.start,
    end: passages.at(0)?.end,
  }));
}

/** The output of `grade --json` and `suggest --json`. External scripts rely on it: see docs/command-line.md. */
export function formatGradesJson(
  { services, assignment, problems, notices }: ClassRun,
  grades: Grade[],
  missingWork: MissingWork[] = [],
): string {
  const getClassName = (classId: number | null): string | null | undefined =>
    assignment.classes.length > 1
      ? (assignment.assignedClasses.find(({ id }) => id === classId)?.name ?? null)
      : undefined;
  const exposedIds = grades.filter(({ cells }) => cells.some((cell) => cell?.by === 'model')).map(({ id }) => id);
  exposeScores(services, exposedIds);
  const isHighlighted = hasHighlights(services, assignment);
  const essays = grades.map((grade) => {
    const { id, student, studentId, file, cells, total, percent, letter, isConfirmed, flags } = releaseGrade(
      grade,
      true,
    );
    const { text, spans, answers, excludedParts } = getHighlightedEssay(services, id, isHighlighted);
    const attachments = listAttachmentFiles(services, id);
    const checks = getEssayChecks(services, id, assignment);
    const scores = cells.flatMap((cell, index) => {
      if (!cell) return [];
      const { score, raw, low, high, by, firstEstimate, trainedModelId } = cell;
      const { name, question } = assignment.rubric.criteria[index];
      const answer = findAnswer(answers, question);
      const answerFields = !isHighlighted && {
        question: answer?.question,
        isBlank: answer && isBlankAnswer(answer),
        isSure: isSureEstimate(cell),
      };
      const estimate = { score, raw, low, high, by, firstEstimate, trainedModelId };
      return [[name, { ...estimate, ...answerFields, checks: formatChecks(checks[index]) }]];
    });
    return {
      student,
      studentId,
      class: getClassName(grade.classId),
      file,
      attachments: attachments.length > 0 ? attachments : undefined,
      text,
      hiddenText: getHiddenText(excludedParts),
      answers: answers.length > 0 ? answers : undefined,
      scores: Object.fromEntries(scores),
      total,
      percent,
      letter,
      daysLate: isLate(grade) ? (grade.lateQuestion ? null : grade.daysLate) : undefined,
      confirmed: isConfirmed,
      spans: spans ?? [],
      flags: flags.map(({ kind }) => kind),
    };
  });
  const result = {
    essays,
    ...(missingWork.length > 0 && {
      missing: missingWork.map(({ student, studentId, classId, status }) => ({
        student,
        studentId,
        class: getClassName(classId),
        status,
      })),
    }),
    problems: problems.map(({ file, cause, message }) => ({ file, cause, message })),
    ...(notices.length > 0 && { notices: notices.map(({ file, message }) => ({ file, message })) }),
  };
  return `${escapeControlCharacters(JSON.stringify(result))}\n`;
}
