// Everything in this directory runs before anything is installed, so it uses only Node 20's built-in modules.
import fs from 'node:fs';
import path from 'node:path';
import { ensureBuild } from './build.js';
import { buildDebianPackage } from './deb.js';
import { logMessage } from './log.js';
import { ROOT, resolveRootPath } from './project.js';
import {
  IS_ROOT_USER,
  ensureElectron,
  ensurePython,
  ensureTensorFlow,
  ensureToolchain,
  ensureStrace,
  ensureVirtualDisplay,
  ensureXdotool,
} from './setup.js';
import { runProgram } from './subprocess.js';

const NO_DISPLAY_MESSAGE = `Second Reader needs a display to open its window, and there is none here.
To grade from the command line instead:

  npm run -s cli -- grade FOLDER --out grades.csv`;

const [commandName, ...args] = process.argv.slice(2);
const hasDisplay = process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
// npm changes to the project root. INIT_CWD is ignored if it was inherited from a different npm script.
const invocationDirectory = (process.env.npm_lifecycle_event === commandName && process.env.INIT_CWD) || process.cwd();

function resolveBin(packageName, command = packageName) {
  const directory = resolveRootPath('node_modules', packageName);
  const { bin } = JSON.parse(fs.readFileSync(path.join(directory, 'package.json'), 'utf8'));
  return path.join(directory, bin[command] ?? bin);
}

async function runOnVirtualDisplay(node, nodeArgs, options) {
  await ensureVirtualDisplay();
  return runProgram(
    'xvfb-run',
    ['--auto-servernum', '--server-args=-screen 0 1600x1000x24', node, ...nodeArgs],
    options,
  );
}

/** Runs a script that drives the real window, on a virtual display if `hasDisplay` is false. */
async function runWithDisplay(node, nodeArgs, options) {
  process.env.SECOND_READER_ELECTRON = (await ensureElectron(node)).binary;
  await ensureBuild(node);
  return hasDisplay ? runProgram(node, nodeArgs, options) : runOnVirtualDisplay(node, nodeArgs, options);
}

async function buildPackage(node, targets) {
  const { fallbackDirectory } = await ensureElectron(node);
  await ensureBuild(node);
  // electron-builder downloads the Electron in package.json itself.
  const version =
    fallbackDirectory && fs.readFileSync(path.join(fallbackDirectory, 'version'), 'utf8').trim().replace(/^v/, '');
  const electronFlags = fallbackDirectory
    ? [`--config.electronDist=${fallbackDirectory}`, `--config.electronVersion=${version}`]
    : [];
  return runProgram(node, [resolveBin('electron-builder'), '--publish=never', ...electronFlags, ...targets]);
}

function getPackageTestArguments(filters) {
  return [resolveBin('vitest'), 'run', '--config', 'test/package/vitest.config.ts', ...filters];
}

const COMMANDS = {
  async start(node) {
    const { binary } = await ensureElectron(node);
    await ensureBuild(node);
    // Chromium refuses to start its sandbox as root.
    return runProgram(binary, [ROOT, ...(IS_ROOT_USER ? ['--no-sandbox'] : []), ...args], { cwd: invocationDirectory });
  },

  async cli(node) {
    await ensureBuild(node, ['main']);
    return runProgram(node, [resolveRootPath('out/main/cli.js'), ...args], { cwd: invocationDirectory });
  },

  async models(node) {
    await ensureTensorFlow(node);
    return runProgram(node, [resolveRootPath('models/research/cli.ts'), ...args], { cwd: invocationDirectory });
  },

  bench: (node) =>
    runWithDisplay(node, [resolveRootPath('test/bench/bench.ts'), ...args], { cwd: invocationDirectory }),

  async test(node) {
    await ensureTensorFlow(node);
    await ensureStrace();
    return runWithDisplay(node, [resolveBin('vitest'), 'run', ...args]);
  },

  soak: (node) => runWithDisplay(node, [resolveRootPath('test/soak/soak.ts'), ...args]),

  async lint(node) {
    const eslint = await runProgram(node, [resolveBin('eslint'), '--max-warnings=0', '.']);
    const prettier = await runProgram(node, [resolveBin('prettier'), '--check', '.']);
    const imports = await runProgram(node, [
      resolveBin('dependency-cruiser', 'depcruise'),
      'main',
      'models',
      'renderer',
    ]);
    return eslint || prettier || imports;
  },

  typecheck: (node) =>
    runProgram(node, [resolveBin('svelte-check'), '--tsconfig', 'tsconfig.json', '--fail-on-warnings']),

  async build(node) {
    await ensureBuild(node);
    return 0;
  },

  async package(node) {
    const builderArgs = args.filter((arg) => arg !== '--deb');
    const exitCode = await buildPackage(node, builderArgs.length > 0 ? builderArgs : ['--dir']);
    return exitCode || (args.includes('--deb') || args.includes('--linux') ? buildDebianPackage() : 0);
  },

  async 'test:recipe'(node) {
    const python = (process.env.SECOND_READER_PYTHON = await ensurePython());
    const lint = await runProgram(python, ['-m', 'ruff', 'check', '--no-cache']);
    const format = await runProgram(python, ['-m', 'ruff', 'format', '--check', '--no-cache']);
    const config = 'test/models/research/distillation/vitest.config.ts';
    return lint || format || runProgram(node, [resolveBin('vitest'), 'run', '--config', config, ...args]);
  },

  async 'test:package'(node) {
    if (process.platform !== 'linux' || !IS_ROOT_USER) {
      throw new Error('This test needs root on Linux, to run the package as another user with the checkout hidden.');
    }
    await ensureXdotool();
    const exitCode = (await buildPackage(node, ['--dir'])) || (await buildDebianPackage());
    // Always a virtual display: on the user's, xdotool's keystrokes could reach another window.
    return exitCode || runOnVirtualDisplay(node, getPackageTestArguments(args));
  },

  'test:installed'(node) {
    if (args.length !== 1) throw new Error('Give the path of the installed program.');
    process.env.SECOND_READER_PROGRAM = path.resolve(invocationDirectory, args[0]);
    return (hasDisplay ? runProgram : runOnVirtualDisplay)(node, getPackageTestArguments(['sample.check']));
  },
};

try {
  if (!Object.hasOwn(COMMANDS, commandName)) throw new Error(`Choose one of: ${Object.keys(COMMANDS).join(', ')}.`);
  if (commandName === 'start' && !hasDisplay) throw new Error(NO_DISPLAY_MESSAGE);
  // Some editors' terminals set this, and Electron then opens no window.
  delete process.env.ELECTRON_RUN_AS_NODE;
  process.exitCode = await COMMANDS[commandName](await ensureToolchain());
} catch (error) {
  logMessage(error.message);
  process.exitCode = 1;
}
