import { formatTitles } from '../../domain/text/lists.ts';
import { composeWorksheet, findQuestionIndex, type Answer } from '../../domain/assignments/answers.ts';
import type { Extraction, IncomingEssay, Problem } from '../../domain/submissions/extraction.ts';

function reorderAnswers(essay: IncomingEssay, answers: Answer[], questions: string[]): IncomingEssay {
  if (answers.every(({ question }, index) => question === questions[index])) return essay;
  const titles = answers.map(({ question }) => question);
  const entries = questions.map((question, index) => {
    const { start, end } = answers[findQuestionIndex(titles, question)] ?? answers[index];
    return { question, text: essay.text.slice(start, end) };
  });
  // `blocks` has offsets into the former text.
  return { ...essay, ...composeWorksheet(entries), blocks: undefined };
}

/** With its `original`, the teacher can still add the file and mark it. */
function createMismatchProblem(essay: IncomingEssay, questions: string[]): Problem {
  const { file, original, student, studentId, idScope, section, bundleKey, timing } = essay;
  return {
    file,
    cause: 'ambiguous',
    message: `This has none of the questions ${formatTitles(questions)}, so its answers cannot be told apart. Mark it by hand, or ask for it in the worksheet.`,
    ...((student ?? studentId) && { author: { student, studentId, idScope, section } }),
    ...(original && { original }),
    ...(bundleKey && { bundleKey }),
    ...(timing && { timing }),
  };
}

/**
 * Gives every worksheet the titles and the order of the first one's questions, which several sheets may vary. Beside
 * worksheets, or with `expectedQuestions`, a text without answers becomes a problem.
 */
export function alignWorksheets(extraction: Extraction, expectedQuestions: string[]): Extraction {
  const firstAnswers = extraction.essays.find(({ answers }) => answers)?.answers;
  const questions = firstAnswers?.map(({ question }) => question) ?? expectedQuestions;
  if (questions.length === 0) return extraction;
  const mismatches = extraction.essays.filter(({ answers }) => !answers);
  return {
    ...extraction,
    essays: extraction.essays.flatMap((essay) =>
      essay.answers ? reorderAnswers(essay, essay.answers, questions) : [],
    ),
    problems: [...extraction.problems, ...mismatches.map((essay) => createMismatchProblem(essay, questions))],
  };
}
