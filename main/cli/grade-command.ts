import { extname } from 'node:path';
import { isSureEstimate } from '../../models/answers/answer-task.ts';
import { getAgreementReport } from '../app/agreement/agreement.ts';
import { findAssignedClassId } from '../app/assignments/sections.ts';
import { withClass, type ClassOptions, type ClassRun } from '../app/batch/class-run.ts';
import type { CommandOutput } from '../app/batch/command-output.ts';
import { exportClassPdf, exportFeedbackFiles, getOutdatedWarning } from '../app/export/feedback.ts';
import { fillGradebook, saveGradebook, type GradebookPreview } from '../app/export/gradebook.ts';
import { exportGrades, renderGradesCsv } from '../app/export/grades.ts';
import { exportRubric } from '../app/export/rubrics.ts';
import { exportTeachingPlan } from '../app/insight/teaching-plan.ts';
import { hasHighlights } from '../app/marking/essay.ts';
import { listGrades } from '../app/marking/grades.ts';
import { listMissingWork } from '../app/marking/missing-work.ts';
import type { Assignment } from '../domain/assignments/assignment.ts';
import type { SaveTarget } from '../app/save-file.ts';
import type { FeedbackFormat } from '../domain/feedback/export-notes.ts';
import { needsDaysLate } from '../domain/grades/final-grade.ts';
import { countUnlabelledEstimates, type ExportColumn } from '../domain/grades/grade-table.ts';
import { MIN_CALIBRATION_MARKS, type Grade } from '../domain/grades/grade.ts';
import { describeLateness, isLate } from '../domain/grades/lateness.ts';
import { countMarked } from '../domain/grades/progress.ts';
import { releaseGrade } from '../domain/grades/release.ts';
import { filterByClass, type MissingWork } from '../domain/students/roster.ts';
import { normaliseTitle } from '../domain/text/titles.ts';
import { UserError } from '../errors.ts';
import { formatGradesJson } from './grades-json.ts';
import { STDERR_LISTENER } from './listener.ts';
import { printResult } from './terminal.ts';

interface GradeOptions extends ClassOptions {
  json?: boolean;
  gradebook?: string;
  columns: ExportColumn[];
  gradebookColumn?: string;
  gradebookTitle?: string;
  maximum?: number;
  unapproved?: boolean;
  feedbackFormat: FeedbackFormat;
  onlyClass?: string;
}

/** Other programs would report CSV content under one of these extensions as a damaged file. */
const UNSUPPORTED_EXTENSION = /\.(?:docx?|html?|numbers|ods|odt|pdf|xls)$/i;

function printWorksheetSummary({ rubric }: Assignment, grades: Grade[]): void {
  const { teacher = [], model = [] } = Object.groupBy(
    grades.flatMap(({ cells }) => cells.filter((cell) => cell !== null)),
    ({ by }) => by,
  );
  const sureCount = model.filter(isSureEstimate).length;
  console.error(
    `Students: ${grades.length}. Your marks: ${teacher.length}. The model's scores: ${model.length}, of which it is sure of ${sureCount}. Rubric: ${rubric.name}.`,
  );
}

function printEssaySummary({ rubric }: Assignment, grades: Grade[]): void {
  console.error(`Essays: ${grades.length}, of which you marked ${countMarked(grades)}. Rubric: ${rubric.name}.`);
  if (grades.some(({ cells }) => cells.some((cell) => cell?.firstEstimate))) {
    console.error(
      `Scores are first estimates until you mark ${MIN_CALIBRATION_MARKS} essays; ten teach the model your standard. See "suggest" and --marks.`,
    );
  }
}

function printSummary({ services, assignment }: ClassRun, grades: Grade[]): void {
  const isByQuestion = !hasHighlights(services, assignment);
  (isByQuestion ? printWorksheetSummary : printEssaySummary)(assignment, grades);
  assignment.rubric.criteria.forEach(({ name, teacherOnly }, index) => {
    const unscoredCount = grades.filter(({ cells }) => !cells[index]).length;
    if (unscoredCount === 0) return;
    console.error(
      isByQuestion && !teacherOnly
        ? `${name} has no score for ${unscoredCount} students. Give it "keyPoints" in the rubric, or see "suggest" and --marks.`
        : `${name} is left to you on ${unscoredCount} essays: the model cannot judge it from the text, or its scores or the row’s checks do not follow your marks.`,
    );
  });
  const { comparisons, exclusionNotes } = getAgreementReport(services, assignment.id);
  for (const note of exclusionNotes) console.error(`Agreement: ${note}`);
  for (const { name, verdict } of comparisons) {
    console.error(
      `${name}, on held-out ${isByQuestion ? 'answers' : 'essays'}: ${verdict.sentences.join(' ')} ${verdict.label}.`,
    );
  }
}

function printMissingAndLate({ policy }: Assignment, grades: Grade[], missingWork: MissingWork[]): void {
  const printList = (title: string, labels: (string | null)[]): void => {
    if (labels.length > 0) console.error(`${title}: ${labels.join('; ')}`);
  };
  printList(
    'Missing',
    missingWork.flatMap(({ status, student, studentId }) => (status === 'missing' ? (student ?? studentId) : [])),
  );
  printList(
    'Late',
    grades.filter(isLate).map((grade) => `${grade.label} (${describeLateness(grade)!.toLowerCase()})`),
  );
  printList(
    'Without a percentage until you enter the days late in the window',
    grades.filter((grade) => needsDaysLate(policy, grade)).map(({ label }) => label),
  );
}

function printUnlabelledWarning(grades: Grade[], columns: ExportColumn[]): void {
  const releasedGrades = grades.map((grade) => releaseGrade(grade, true));
  const rowCount = countUnlabelledEstimates(releasedGrades, columns);
  if (rowCount > 0)
    console.error(
      `Rows with the model's unapproved scores: ${rowCount}. Add "by" to --columns to label them, or --marks would read them back as yours.`,
    );
}

/** Throws if the options do not determine the column and its maximum, which the window would ask for. */
function printGradebookPreview(
  preview: GradebookPreview,
  { gradebookColumn, gradebookTitle, unapproved }: GradeOptions,
): void {
  const { columns, column, rows, warnings, notInGradebook, unapprovedCount, exclusions } = preview;
  const title = columns.find(({ index }) => index === column)?.title;
  if (title === undefined || (gradebookColumn && !normaliseTitle(title).includes(normaliseTitle(gradebookColumn)))) {
    throw new UserError(
      `Choose one with --gradebook-column: ${columns.map((option) => `"${option.title}"`).join(', ')}.`,
    );
  }
  if (preview.filledTitle?.problem) throw new UserError(`--gradebook-title: ${preview.filledTitle.problem}`);
  if (!preview.isReady)
    throw new UserError(`The gradebook does not say what "${title}" is out of. Give it with --maximum.`);

  for (const [outcome, group] of Map.groupBy(rows, (row) => row.outcome)) {
    const detail =
      outcome === 'filled' || outcome === 'same' ? group.length : group.map(({ student }) => student).join('; ');
    console.error(`${title}, ${outcome}: ${detail}`);
  }
  if (notInGradebook.length > 0) console.error(`Not in this gradebook: ${notInGradebook.join('; ')}`);
  if (unapprovedCount > 0 && !unapproved)
    console.error(`Held back: ${unapprovedCount} of the model's scores. Add --unapproved to fill them in.`);
  for (const line of [...exclusions, ...warnings]) console.error(line);
  if (preview.filledTitle && !gradebookTitle) console.error('To choose that title yourself, add --gradebook-title.');
}

async function writeGrades(
  { services, assignment }: ClassRun,
  options: GradeOptions,
  target: SaveTarget,
  classId: number | undefined,
): Promise<unknown> {
  const { gradebook, gradebookColumn, maximum, columns, unapproved = false } = options;
  if (!gradebook) return exportGrades(services, assignment.id, { columns, includeUnapproved: true, classId }, target);
  const filled = await fillGradebook(services, assignment.id, {
    path: gradebook,
    columnTitle: gradebookColumn,
    filledTitle: options.gradebookTitle,
    maximum,
    includeUnapproved: unapproved,
    classId,
  });
  printGradebookPreview(filled.preview, options);
  return saveGradebook(filled, target);
}

/** Returns the messages to print once the files are in place. */
async function writeFeedback(
  { services, assignment }: ClassRun,
  { feedback, feedbackFormat: format, classPdf }: GradeOptions,
  output: CommandOutput,
  classId: number | undefined,
): Promise<Set<string>> {
  // Nothing can be approved from a terminal, so the model's scores are included, each labelled as an estimate.
  const scope = { includeUnapproved: true, classId };
  const warning = (feedback ?? classPdf) && getOutdatedWarning(services, assignment.id, scope);
  const messages = warning ? [warning] : [];
  if (feedback) {
    const { fileCount, notes } = await exportFeedbackFiles(
      services,
      assignment.id,
      { ...scope, format },
      feedback,
      output.addFile,
    );
    messages.push(...notes, `Feedback files in ${feedback}: ${fileCount}. Read them before you hand them out.`);
  }
  if (classPdf) {
    const { notes } = await exportClassPdf(services, assignment.id, scope, output.createTarget(classPdf));
    messages.push(...notes, `The class’s feedback is in ${classPdf}. Read it, then print it on both sides.`);
  }
  return new Set(messages);
}

function checkOutputOptions({ out, gradebook, feedback, feedbackFormat, classPdf, teachNext }: GradeOptions): void {
  if (teachNext && !/^(?:\.html?)?$/i.test(extname(teachNext)))
    throw new UserError(`--teach-next writes a web page, so ${teachNext} needs the ending .html.`);
  if (feedbackFormat !== 'original' && !feedback)
    throw new UserError('--feedback-format needs --feedback, for the folder.');
  if (classPdf && !/^(?:\.pdf)?$/i.test(extname(classPdf)))
    throw new UserError(`--class-pdf writes a PDF, so ${classPdf} needs the ending .pdf.`);
  if (gradebook && !out) throw new UserError('--gradebook needs --out, for the filled copy.');
  if (!out) return;
  if (!gradebook && UNSUPPORTED_EXTENSION.test(out))
    throw new UserError(`The grades are written as .csv or .xlsx, so ${out} needs one of those endings.`);
  const isBinaryName = UNSUPPORTED_EXTENSION.test(out) || /\.xlsx$/i.test(out);
  if (gradebook && isBinaryName && extname(out).toLowerCase() !== extname(gradebook).toLowerCase())
    throw new UserError(`The filled copy is the same kind of file as ${gradebook}, so ${out} needs the same ending.`);
}

export async function runGradeCommand(inputs: string[], options: GradeOptions): Promise<void> {
  const { out, gradebook, saveRubric, teachNext, json } = options;
  checkOutputOptions(options);

  // The gradebook is also the class's roster, which gives each essay its student's id.
  const inputPaths = gradebook && !inputs.includes(gradebook) ? [...inputs, gradebook] : inputs;
  let feedbackMessages = new Set<string>();
  await withClass(inputPaths, options, STDERR_LISTENER, async (run, output) => {
    const { services, assignment } = run;
    const classId = options.onlyClass ? findAssignedClassId(services, assignment.id, options.onlyClass) : undefined;
    const grades = filterByClass(listGrades(services, assignment.id), classId);
    const missingWork = listMissingWork(services, assignment.id, classId);
    if (grades.length === 0) {
      // Its `problems` give the cause.
      if (json) await printResult(formatGradesJson(run, grades));
      throw new UserError(options.onlyClass ? `${options.onlyClass} has no essay.` : 'No essay could be read.');
    }
    if (out) await writeGrades(run, options, output.createTarget(out), classId);
    feedbackMessages = await writeFeedback(run, options, output, classId);
    if (teachNext)
      await exportTeachingPlan(
        services,
        assignment.id,
        { classId, areScoresShown: true },
        output.createTarget(teachNext),
      );
    if (saveRubric) await exportRubric(services, assignment.id, output.createTarget(saveRubric));
    if (json) output.print(formatGradesJson(run, grades, missingWork));
    else if (!out) output.print(renderGradesCsv(services, assignment.id, options.columns, classId));
    printSummary(run, grades);
    printMissingAndLate(assignment, grades, missingWork);
    if (!gradebook && (out || !json)) printUnlabelledWarning(grades, options.columns);
  });
  for (const message of feedbackMessages) console.error(message);
}
