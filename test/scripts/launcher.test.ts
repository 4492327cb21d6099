import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { afterEach, beforeEach, expect, test } from 'vitest';

const ROOT = path.resolve(import.meta.dirname, '../..');
const COPIED_PATHS = [
  'scripts',
  'package.json',
  'package-lock.json',
  'tsconfig.json',
  'vite.config.ts',
  'svelte.config.js',
];
// Above every platform's PID limit. The PID of an exited process could be reused during the test.
const UNUSED_PID = 2 ** 31 - 1;

let projectDirectory: string;
const resolveProjectPath = (file: string) => path.join(projectDirectory, file);

function writeProjectFile(file: string, content: string) {
  fs.mkdirSync(path.dirname(resolveProjectPath(file)), { recursive: true });
  fs.writeFileSync(resolveProjectPath(file), content);
}

const spawnLauncher = (args: string[], env = {}) =>
  spawn(process.execPath, [resolveProjectPath('scripts/run.js'), ...args], {
    cwd: projectDirectory,
    env: { ...process.env, ...env },
  });

async function runLauncher(args: string[], { env = {}, input = '' } = {}) {
  const child = spawnLauncher(args, env);
  child.stdin.end(input);
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  return { stdout, stderr, code };
}

beforeEach(() => {
  projectDirectory = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'second reader ')));
  for (const name of COPIED_PATHS) fs.cpSync(path.join(ROOT, name), resolveProjectPath(name), { recursive: true });
  fs.symlinkSync(path.join(ROOT, 'node_modules'), resolveProjectPath('node_modules'), 'junction');
  // An empty lockfile requires no packages, so no test can trigger an install in the symlinked node_modules.
  writeProjectFile('package-lock.json', '{}');
  writeProjectFile('main/shell/main.ts', 'console.log("window");');
  writeProjectFile('main/workers/worker-entry.ts', 'console.log("worker");');
  writeProjectFile('main/shell/gpu-worker.ts', 'console.log("gpu");');
  writeProjectFile('main/cli/main.ts', 'console.log("first");');
});

afterEach(() => fs.rmSync(projectDirectory, { recursive: true }));

test('the command line gets the arguments, stdin and working directory of its caller, and owns stdout and the exit code', async () => {
  writeProjectFile(
    'main/cli/main.ts',
    `import { text } from 'node:stream/consumers';
     console.log(JSON.stringify([process.argv.slice(2), await text(process.stdin), process.cwd()]));
     process.exitCode = 3;`,
  );
  const env = { npm_lifecycle_event: 'cli', INIT_CWD: resolveProjectPath('main') };
  const { stdout, code } = await runLauncher(['cli', 'grade', 'my essays'], { env, input: 'An essay.' });
  expect(JSON.parse(stdout)).toEqual([['grade', 'my essays'], 'An essay.', resolveProjectPath('main')]);
  expect(code).toBe(3);
});

test('builds again only after a source changes, and never runs a stale build', async () => {
  await runLauncher(['cli']);
  expect(await runLauncher(['cli'])).toEqual({ stdout: 'first\n', stderr: '', code: 0 });
  writeProjectFile('main/cli/main.ts', 'console.log("second");');
  expect((await runLauncher(['cli'])).stdout).toBe('second\n');
  fs.rmSync(resolveProjectPath('main/cli/main.ts'));
  expect(await runLauncher(['cli'])).toMatchObject({ stdout: '', code: 1 });
});

test('concurrent launches share one build, even after one that died holding the lock', async () => {
  writeProjectFile(`.runtime/lock/${UNUSED_PID}`, '');
  const results = await Promise.all([runLauncher(['cli']), runLauncher(['cli']), runLauncher(['cli'])]);
  expect(results.map(({ stdout }) => stdout)).toEqual(['first\n', 'first\n', 'first\n']);
  expect(results.filter(({ stderr }) => stderr.includes('Building'))).toHaveLength(1);
});

test.skipIf(process.platform === 'win32')('a signal reaches the command line', async () => {
  writeProjectFile(
    'main/cli/main.ts',
    `process.on('SIGTERM', () => process.exit(7)); process.stdin.resume(); console.log();`,
  );
  const child = spawnLauncher(['cli']);
  await once(child.stdout, 'data');
  child.kill('SIGTERM');
  expect(await once(child, 'exit')).toEqual([7, null]);
});

test.runIf(process.platform === 'linux')(
  'with no display, start names the command line and sets up nothing',
  async () => {
    const { stderr, code } = await runLauncher(['start'], { env: { DISPLAY: '', WAYLAND_DISPLAY: '' } });
    expect(stderr).toContain('npm run -s cli -- grade FOLDER --out grades.csv');
    expect(code).toBe(1);
    expect(fs.existsSync(resolveProjectPath('.runtime'))).toBe(false);
  },
);
