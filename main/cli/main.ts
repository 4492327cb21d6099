import { Command, InvalidArgumentError, Option } from 'commander';
import { NETWORKS } from '../../models/networks/names.ts';
import { DEVICE_KINDS } from '../../models/runtime/device.ts';
import { GENRES } from '../../models/scorer/genre.ts';
import manifest from '../../package.json' with { type: 'json' };
import { FEEDBACK_FORMATS } from '../domain/feedback/export-notes.ts';
import { DEFAULT_EXPORT_COLUMNS, EXPORT_COLUMNS, type ExportColumn } from '../domain/grades/grade-table.ts';
import { localTimeSchema } from '../domain/grades/lateness.ts';
import { STARTER_RUBRICS } from '../domain/rubrics/starters.ts';
import { describeError, isStoreError } from '../errors.ts';
import { runAgreementCommand } from './agreement-command.ts';
import { runGradeCommand } from './grade-command.ts';
import { runSuggestCommand } from './suggest-command.ts';
import { flushOutput, redirectConsole } from './terminal.ts';
import { runTrainCommand } from './train-command.ts';
import { runBackupCommand, runEraseCommand, runRestoreCommand } from './workspace-commands.ts';

const program = new Command('second-reader')
  .description(manifest.description)
  .version(manifest.version)
  .configureOutput({ outputError: (text) => console.error(text.trimEnd()) });
const OVERWRITE_HELP = 'replace a file even if you made or edited it';
const collectValues = (value: string, previousValues: string[] = []): string[] => [...previousValues, value];

function parsePositiveInteger(value: string): number {
  if (!/^[1-9]\d*$/.test(value)) throw new InvalidArgumentError('Give a whole number above zero.');
  return Number(value);
}

function parsePositiveNumber(value: string): number {
  if (!(Number(value) > 0 && Number.isFinite(Number(value))))
    throw new InvalidArgumentError('Give a number above zero.');
  return Number(value);
}

function parseText(value: string): string {
  if (value.trim() === '') throw new InvalidArgumentError('It cannot be blank.');
  return value.trim();
}

function parseDueDate(value: string): string {
  const { data } = localTimeSchema.safeParse(value.length === 10 ? `${value}T23:59` : value.replace(' ', 'T'));
  if (!data) throw new InvalidArgumentError('Give a date such as 2026-10-16 or 2026-10-16T08:30.');
  return data;
}

function parseColumnList(value: string): ExportColumn[] {
  return value.split(',').map((name) => {
    const column = EXPORT_COLUMNS.find((candidate) => candidate === name.trim().toLowerCase());
    if (!column)
      throw new InvalidArgumentError(`There is no column "${name}". Choose from ${EXPORT_COLUMNS.join(', ')}.`);
    return column;
  });
}

function addClassCommand(name: string, description: string): Command {
  return program
    .command(name)
    .description(description)
    .argument('<input...>', 'files, folders, zips, sheets and rosters')
    .option('--rubric <name|file>', `a rubric file, or a starter: ${STARTER_RUBRICS.map(({ key }) => key).join(', ')}`)
    .addOption(new Option('--genre <genre>', "the kind of writing (default: the starter rubric's)").choices(GENRES))
    .option('--prompt <file>', 'the task that was set; repeat it for a choice of prompts', collectValues)
    .option('--source <file>', 'a text that the essays draw on; may be repeated', collectValues)
    .option('--marks <file>', 'a sheet with a name or id column and one column a criterion')
    .option('--workspace <dir>', 'keep the class in this folder; without it, no essay or mark is stored')
    .option('--class <name>', 'the class, in a workspace', parseText, 'My class')
    .option('--title <title>', "the assignment, in a workspace (default: the first input's name)", parseText)
    .option('--follows <title>', 'in a workspace, grade these as the finals of that assignment', parseText)
    .option('--no-follows', 'in a workspace, unlink the assignment from its draft')
    .option('--section <name>', "put the inputs' students in this class, which joins the assignment", parseText)
    .addOption(
      new Option('--split-sections', "make a class of each section in the inputs' Section or Period column").conflicts(
        'section',
      ),
    )
    .option('--due <time>', 'the due date, as 2026-10-16 (meaning 23:59) or 2026-10-16T08:30', parseDueDate)
    .option('--replace', 'in a workspace, let these files count even where another version is marked or newer')
    .option('--essays', 'read the inputs as essays, even if they look like worksheets')
    .option('--score-file <text>', "of a student's several files, score the one with this in its name", parseText)
    .option('--json', 'print the result as JSON');
}

addClassCommand('grade', 'score a class of essays')
  .option('--out <file>', 'write the grades to this .csv or .xlsx file instead of standard output')
  .option('--columns <list>', `any of ${EXPORT_COLUMNS.join(',')}`, parseColumnList, DEFAULT_EXPORT_COLUMNS)
  .option('--feedback <dir>', 'write each student’s own file, with the feedback added, into this folder')
  .addOption(
    new Option('--feedback-format <format>', 'give every student this format')
      .choices(FEEDBACK_FORMATS)
      .default('original'),
  )
  .option('--class-pdf <file>', 'write all the feedback as one PDF, to print on both sides')
  .option('--only-class <name>', "output only this one of the assignment's classes", parseText)
  .option('--teach-next <file>', 'write what to teach next, with anonymous examples, to this .html page')
  .option('--save-rubric <file>', 'write the rubric with what the marks taught, for --rubric to take')
  .option('--gradebook <file>', 'make --out a filled copy of this Canvas, Moodle, Blackboard or Schoology export')
  .option('--gradebook-column <title>', 'the column to fill')
  .option('--gradebook-title <title>', 'its title in the copy, if Canvas would ignore its own')
  .option('--maximum <points>', 'what that column is out of, if the file does not say', parsePositiveNumber)
  .option('--overwrite', OVERWRITE_HELP)
  .option('--unapproved', "also fill in the model's scores that you have not approved")
  .action(runGradeCommand);

addClassCommand('suggest', 'choose the essays to mark, from which the model learns most')
  .requiredOption('--count <n>', 'how many essays', parsePositiveInteger)
  .action(runSuggestCommand);

addClassCommand('train', 'fine-tune on marked essays, and write a trained rubric for --rubric to take')
  .requiredOption('--out <file>', 'where the trained rubric goes')
  .addOption(new Option('--network <name>', 'default: the best that suits this computer').choices(NETWORKS))
  .option('--epochs <n>', 'passes over the essays', parsePositiveInteger)
  .option('--rate <number>', 'the learning rate', parsePositiveNumber)
  .addOption(new Option('--device <kind>', 'default: the fastest in a short trial').choices(DEVICE_KINDS))
  .option('--overwrite', OVERWRITE_HELP)
  .action(runTrainCommand);

program
  .command('agreement')
  .description('compare columns of scores in a sheet')
  .argument('<sheet>', 'a CSV, .xlsx, .xls or .ods file')
  .requiredOption('--human <column>', "the human's scores")
  .requiredOption('--model <column>', "the model's scores")
  .option('--second <column>', "a second human's scores")
  .option('--group <column>', 'group labels, to check fairness')
  .option('--report <file>', 'write a report as one HTML file')
  .option('--overwrite', OVERWRITE_HELP)
  .option('--names', "put students' names in the report")
  .option('--json', 'print the figures as JSON')
  .action(runAgreementCommand);

const addWorkspaceCommand = (name: string, description: string): Command =>
  program.command(name).description(description).requiredOption('--workspace <dir>', "the workspace's folder");

addWorkspaceCommand('backup', 'back a workspace up now')
  .option('--out <file>', 'save it as this one file instead, to keep elsewhere or to move')
  .option('--overwrite', OVERWRITE_HELP)
  .action(runBackupCommand);

addWorkspaceCommand('restore', 'list the backups, or put one or a saved copy in place')
  .argument('[backup]', "a backup's name, or a file")
  .action(runRestoreCommand);

addWorkspaceCommand('erase', 'erase a student from a workspace, its backups and its models')
  .argument('<student>', 'a name or an id')
  .option('--pick <n>', 'which of the students listed, if several fit', parsePositiveInteger)
  .option('--yes', 'really erase; without it, only list who fits')
  .action(runEraseCommand);

function reportError(error: unknown): void {
  console.error(`error: ${describeError(error)}`);
  if (isStoreError(error, 'damaged'))
    console.error('"restore --workspace DIR" lists its backups, and keeps the damaged file.');
  if (process.env.SECOND_READER_DEBUG) console.error(error);
  process.exitCode = 1;
}

redirectConsole();
process.on('uncaughtException', (error) => {
  reportError(error);
  process.exit();
});
await program.parseAsync().then(flushOutput).catch(reportError);
