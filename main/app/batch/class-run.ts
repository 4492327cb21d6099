import { existsSync } from 'node:fs';
import type { Assignment } from '../../domain/assignments/assignment.ts';
import { isMarkedByQuestion } from '../../domain/assignments/questions.ts';
import { describeUnmatchedQuestions } from '../../domain/assignments/worksheet-rubric.ts';
import type { LocalTime } from '../../domain/grades/lateness.ts';
import { findOutlyingMarks } from '../../domain/grades/outlying-marks.ts';
import { findDirectionQuestions } from '../../domain/grades/reversed-marks.ts';
import { inferRubricFromMarks } from '../../domain/rubrics/inference.ts';
import { describeReversedCriteria } from '../../domain/rubrics/scale.ts';
import { describeMultipliers } from '../../domain/rubrics/weights.ts';
import type { ClassChoices } from '../../domain/students/import-classes.ts';
import type { Problem } from '../../domain/submissions/extraction.ts';
import { listHiddenTextNotices } from '../../domain/submissions/hidden-text.ts';
import { applyImportEdits, chooseScoredFiles, makeAllCurrent, skipScans } from '../../domain/submissions/preview.ts';
import { UserError } from '../../errors.ts';
import { loadAnswerTitles, loadQuestions } from '../../store/answers.ts';
import { saveInputPathHash } from '../../store/assignment-inputs.ts';
import { loadAssignment, updateAssignmentRubric } from '../../store/assignments.ts';
import { updateDueDate } from '../../store/classes.ts';
import { runCommandTransaction } from '../../store/command-transaction.ts';
import { loadEssays } from '../../store/essays.ts';
import type { Store } from '../../store/store.ts';
import { saveDraftLink } from '../assignments/finals.ts';
import { isFile } from '../export/output-paths.ts';
import { prepareImportClasses } from '../import/import-classes.ts';
import { confirmImport, openImport, type PendingImport } from '../import/import-essays.ts';
import { readMarkFile } from '../import/import-marks.ts';
import { applyWorksheetRubric } from '../import/worksheets.ts';
import { loadGrades } from '../marking/grades.ts';
import type { TrainingServices } from '../training/forecast.ts';
import { listUpgradeNotices } from '../training/upgrade-notice.ts';
import { checkOutputPlan, withCommandOutput, type CommandOutput } from './command-output.ts';
import { checkEssaysBelong, findAssignment, hashInputPath } from './find-assignment.ts';
import { findFinal } from './follow-draft.ts';
import { withServices, type BatchListener } from './session.ts';
import { setUpAssignment, type AssignmentOptions } from './set-up-assignment.ts';

export interface ClassOptions extends AssignmentOptions {
  marks?: string;
  workspace?: string;
  title?: string;
  /** The title of the assignment's draft. False unlinks it. */
  follows?: string | false;
  out?: string;
  saveRubric?: string;
  feedback?: string;
  classPdf?: string;
  teachNext?: string;
  overwrite?: boolean;
  /** Every imported file becomes the current version, even if that displaces a marked one. */
  replace?: boolean;
  /** Of a student's several files, one with this text in its name is scored. */
  scoreFile?: string;
  /** The inputs are essays, even if they look like worksheets. */
  essays?: boolean;
  /** The class of the inputs' students. It is added to the assignment. */
  section?: string;
  /** Each section that the inputs give becomes a class of the assignment. */
  splitSections?: boolean;
  due?: LocalTime;
}

/** An imported and scored class. */
export interface ClassRun {
  services: TrainingServices;
  assignment: Assignment;
  problems: Problem[];
  /** See `Extraction.notices`. */
  notices: Problem[];
}

/** Replaces the default rubric of an empty assignment if the marks beside the essays do not fit it. */
function applyInferredRubric(store: Store, { assignmentId, extraction }: PendingImport, listener: BatchListener): void {
  if (loadEssays(store, assignmentId).length > 0) return;
  const assignment = loadAssignment(store, assignmentId);
  const rubric = inferRubricFromMarks(extraction.essays, assignment.rubric);
  if (!rubric) return;
  updateAssignmentRubric(store, assignment, rubric);
  listener.onWarning(
    'The criteria are the sheet’s, each from its lowest to its highest mark. Give --rubric for the full scales.',
  );
}

function listMarkWarnings(store: Store, assignment: Assignment): string[] {
  const { criteria } = assignment.rubric;
  const grades = loadGrades(store, assignment);
  return [
    ...[describeMultipliers(criteria) ?? []].flat(),
    ...describeReversedCriteria(criteria),
    ...(grades.length > 0 ? describeUnmatchedQuestions(criteria, loadAnswerTitles(store, assignment.id)) : []),
    ...findDirectionQuestions(criteria, grades, isMarkedByQuestion(loadQuestions(store, assignment))).map(
      ({ message }) =>
        `${message} Give that criterion "best": "lowest" or "highest" in a JSON rubric, or label its levels.`,
    ),
    ...findOutlyingMarks(criteria, grades).map(
      ({ essayId, criterionIndex, message }) =>
        `${grades.find(({ id }) => id === essayId)!.label}, ${criteria[criterionIndex].name}: ${message}`,
    ),
  ];
}

/** Without `section` or `splitSections`, new students whose class the inputs leave open join `options.class`. */
export function chooseClasses(
  store: Store,
  pending: PendingImport,
  options: Pick<ClassOptions, 'class' | 'section' | 'splitSections'>,
): ClassChoices | undefined {
  const { section, splitSections } = options;
  const { groups } = prepareImportClasses(store, pending.assignmentId, applyImportEdits(pending.extraction, {}, []));
  if (!section && !splitSections) {
    const isOpen = groups.some((group) => group.section === '' && group.className === null && !group.isMixed);
    return isOpen ? { classNames: { '': options.class }, shouldMove: false } : undefined;
  }
  const chosen = section ? groups : groups.filter((group) => group.section !== '');
  if (chosen.length === 0 && splitSections)
    throw new UserError('--split-sections needs a sheet or a roster with a Section, Period or Class column.');
  return {
    classNames: Object.fromEntries(chosen.map((group) => [group.section, section ?? group.proposedName])),
    shouldMove: section ? true : undefined,
  };
}

async function importClass(
  services: TrainingServices,
  inputPaths: string[],
  options: ClassOptions,
  listener: BatchListener,
): Promise<ClassRun> {
  const { store } = services;
  const { rubric, prompt = [], source = [], marks, out, saveRubric, follows } = options;
  // These files may be inside an input directory.
  const excludedPaths = [rubric, ...prompt, ...source, out, saveRubric]
    .filter((path) => path !== undefined)
    .filter(isFile);
  const request = { paths: inputPaths, excludedPaths, forceEssays: options.essays };
  const match = await (follows ? findFinal(services, follows, options) : findAssignment(services, request, options));
  const assignmentId = await setUpAssignment(services, match, options, listener.onWarning);
  if (follows === false) saveDraftLink(services, assignmentId, null);
  const pending = await openImport(services, assignmentId, request);
  if (options.title === undefined) {
    // With `follows`, the draft identifies the assignment, and another class's finals resemble none that it has.
    if (!follows) checkEssaysBelong(store, match, pending.extraction);
    saveInputPathHash(store, assignmentId, hashInputPath(inputPaths[0]));
  }
  if (options.workspace)
    listener.onWarning(
      `${match.id === undefined || match.isNew ? 'New assignment' : 'Carrying on with'} "${match.title}".`,
    );
  if (!rubric && !marks && !follows) applyInferredRubric(store, pending, listener);
  // The marks sheet is read against the criteria that the worksheets lead to.
  const rubricNotice = applyWorksheetRubric(store, assignmentId, pending.extraction.essays);
  if (rubricNotice) listener.onWarning(rubricNotice);
  const markFile = marks ? await readMarkFile(services, assignmentId, marks, inputPaths) : undefined;

  // A scan can only be marked in the window, so here it remains a problem.
  const skips = skipScans(pending.extraction);
  const edits = options.scoreFile ? chooseScoredFiles(pending.extraction, skips, options.scoreFile) : skips;
  if (options.due) updateDueDate(store, assignmentId, options.due);
  const classChoices = chooseClasses(store, pending, options);
  const { problems, unusedMarks, versionNotices, attachmentNotices, classChanges, scoring } = confirmImport(
    services,
    { ...pending, markFile, classChoices },
    options.replace ? makeAllCurrent(pending.extraction, edits) : edits,
  );
  await scoring;

  const assignment = loadAssignment(store, assignmentId);
  for (const notice of listUpgradeNotices(store, assignment)) listener.onWarning(notice);
  for (const warning of listMarkWarnings(store, assignment)) listener.onWarning(warning);
  // A sheet of marks that lies among the essays is also read as their roster.
  const essayNotices = (pending.extraction.notices ?? []).filter(({ file }) => file !== markFile?.fileName);
  const notices = [...essayNotices, ...(markFile?.sheet.notices ?? [])];
  for (const { file, message } of [...problems, ...notices]) listener.onWarning(`${file}: ${message}`);
  for (const notice of listHiddenTextNotices(pending.extraction.essays)) listener.onWarning(notice);
  for (const notice of versionNotices) listener.onWarning(`${notice} Add --replace to make this file count.`);
  if (versionNotices.length > 1)
    listener.onWarning(`To grade revisions as an assignment of their own, give --follows "${match.title}".`);
  for (const notice of attachmentNotices) listener.onWarning(`${notice} To score it instead, give --score-file.`);
  for (const { student, fromClassName, toClassName, isMoved } of classChanges)
    listener.onWarning(
      isMoved
        ? `${student} moved from ${fromClassName} to ${toClassName}.`
        : `${student} came with ${toClassName}, and stays in ${fromClassName}.`,
    );
  if (unusedMarks.length > 0)
    listener.onWarning(
      `Left out: the marks under ${unusedMarks.join(', ')}. Give a --rubric with those criteria to use them.`,
    );
  return { services, assignment, problems, notices };
}

/**
 * Sets up an assignment, imports and scores `inputPaths`, and calls `callback` before the services are closed. The
 * workspace and the output files change only if all of it succeeds.
 */
export async function withClass(
  inputPaths: string[],
  options: ClassOptions,
  listener: BatchListener,
  callback: (run: ClassRun, output: CommandOutput) => Promise<void>,
): Promise<void> {
  const missingPath = inputPaths.find((path) => !existsSync(path));
  if (missingPath !== undefined) throw new UserError(`There is no file or folder "${missingPath}".`);
  const { rubric, prompt = [], source = [], marks, out, saveRubric, feedback, classPdf, overwrite } = options;
  const plan = {
    filePaths: [out, saveRubric, classPdf, options.teachNext],
    directory: feedback,
    inputPaths: [...inputPaths, rubric, ...prompt, ...source, marks],
    overwrite,
  };
  checkOutputPlan(plan);

  await withServices(options.workspace, listener, (services) =>
    withCommandOutput(
      plan,
      listener,
      async (output) => callback(await importClass(services, inputPaths, options, listener), output),
      (body) => runCommandTransaction(services.store, body),
    ),
  );
}
