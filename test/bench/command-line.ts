// Each duration covers a whole command, including process start-up.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { CLI } from '../fixtures/command.ts';
import { CRITERIA, TITLE } from './class-files.ts';
import { formatMegabytes, formatSeconds, startMemorySampler } from './measure.ts';

export async function timeCommand(...args) {
  const start = performance.now();
  const getElapsedSeconds = () => (performance.now() - start) / 1000;
  const child = spawn(process.execPath, [CLI, ...args], { stdio: ['ignore', 'pipe', 'pipe'] });
  const stopMemorySampler = startMemorySampler(child.pid);
  let [output, stderr, secondsUntilAnalysis] = ['', '', undefined];
  child.stdout.setEncoding('utf8').on('data', (data) => (output += data));
  child.stderr.setEncoding('utf8').on('data', (data) => {
    stderr += data;
    if (stderr.includes('Reading essays')) secondsUntilAnalysis ??= getElapsedSeconds();
  });
  const [code] = await once(child, 'close');
  const result = {
    time: getElapsedSeconds(),
    secondsUntilAnalysis,
    memory: stopMemorySampler(),
    output,
    stderr,
  };
  if (code !== 0) throw new Error(`"${args.join(' ')}" failed:\n${stderr}`);
  return result;
}

export async function timeCommandLine({ rootDirectory, essayDirectory, students, marks, gradebook, writeSheet }) {
  const workspaceArgs = ['--workspace', join(rootDirectory, 'workspace'), '--title', TITLE];
  const buildOutArgs = (name) => ['--out', join(rootDirectory, name)];
  // Passing one existing essay reuses the stored class without extracting all its files.
  const timeRegrade = (...args) => timeCommand('grade', students[0].file, ...workspaceArgs, ...args);

  const launch = await timeCommand('--version');
  const firstRun = await timeCommand('grade', essayDirectory, ...workspaceArgs, ...buildOutArgs('first.csv'));
  // This run also creates the daily backup, which keeps it out of the timed runs.
  const { essays } = JSON.parse((await timeRegrade('--json')).output);
  if (essays.filter(({ total }) => total !== null).length !== students.length)
    throw new Error('Not every essay was scored.');
  const corpusScores = new Map(students.map(({ name, score }) => [name, score]));
  const scores = writeSheet('scores.csv', [
    ['Human', 'Model'],
    ...essays.map((essay) => [corpusScores.get(essay.student), essay.scores[CRITERIA[0]].score]),
  ]);
  const agreementArgs = ['agreement', scores, '--human', 'Human', '--model', 'Model'];
  const laterRuns = {
    'Ten marks imported, the refit, and CSV': await timeRegrade('--marks', marks, ...buildOutArgs('refit.csv')),
    'Export: CSV': await timeRegrade(...buildOutArgs('grades.csv')),
    'Export: xlsx': await timeRegrade(...buildOutArgs('grades.xlsx')),
    'Export: filled gradebook': await timeRegrade(
      '--gradebook',
      gradebook,
      '--unapproved',
      ...buildOutArgs('filled.csv'),
    ),
    'Export: feedback as docx': await timeRegrade('--feedback', join(rootDirectory, 'feedback')),
    'Export: the class’s one PDF': await timeRegrade('--class-pdf', join(rootDirectory, 'feedback.pdf')),
    'Export: agreement report': await timeCommand(...agreementArgs, '--report', join(rootDirectory, 'report.html')),
    '`agreement --json`': await timeCommand(...agreementArgs, '--json'),
  };
  const peaks = [firstRun, ...Object.values(laterRuns)].flatMap(({ memory }) => memory ?? []);
  return {
    'Launch (`--version`)': formatSeconds(launch.time),
    'Files imported': formatSeconds(firstRun.secondsUntilAnalysis),
    'Imported, read, scored and saved as CSV': formatSeconds(firstRun.time),
    ...Object.fromEntries(Object.entries(laterRuns).map(([name, { time }]) => [name, formatSeconds(time)])),
    'Peak memory': formatMegabytes(peaks.length > 0 ? Math.max(...peaks) : undefined),
  };
}

/** If `device` is undefined, the first available one is used. */
export async function timeTraining({ rootDirectory, essayDirectory, marks }, device) {
  const args = [
    '--marks',
    marks,
    '--out',
    join(rootDirectory, 'trained.json'),
    ...(device ? ['--device', device] : []),
  ];
  const { time, memory, output } = await timeCommand('train', essayDirectory, ...args, '--json');
  const result = JSON.parse(output);
  return {
    Device: result.device,
    Network: result.network,
    'From launch to the trained rubric': formatSeconds(time),
    'Peak memory': formatMegabytes(memory),
  };
}
