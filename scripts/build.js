import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { ensureDone } from './lock.js';
import { logMessage } from './log.js';
import { resolveRootPath } from './project.js';
import { runWithVite } from './setup.js';
import { runSetupProgram } from './subprocess.js';

const CONFIG_FILES = ['package.json', 'tsconfig.json', 'vite.config.ts'];
/** The weights are read at run time, and no package contains `models/research`. */
const UNBUNDLED_DIRECTORIES = ['models/weights', 'models/research'];

const BUILD_TARGETS = {
  main: { sources: ['main', 'models'], output: 'main/cli.js' },
  preload: { sources: ['main'], output: 'preload.cjs' },
  renderer: { sources: ['renderer', 'package-lock.json', 'svelte.config.js'], output: 'renderer/index.html' },
};

/** Returns one "path SHA-1" line per file under `relativePath`. Unlike mtimes, these survive npm pack and install. */
function hashFiles(relativePath) {
  const file = resolveRootPath(relativePath);
  const stats = fs.statSync(file, { throwIfNoEntry: false });
  if (!stats || UNBUNDLED_DIRECTORIES.includes(relativePath)) return [];
  if (stats.isDirectory()) {
    return fs.readdirSync(file).flatMap((entry) => hashFiles(path.posix.join(relativePath, entry)));
  }
  return [`${relativePath} ${createHash('sha1').update(fs.readFileSync(file)).digest('hex')}`];
}

export async function ensureBuild(node, targets = Object.keys(BUILD_TARGETS)) {
  for (const target of targets) {
    const { sources, output } = BUILD_TARGETS[target];
    const stampFile = resolveRootPath('out', `built-${target}.txt`);
    const computeFingerprint = () => [...CONFIG_FILES, ...sources].flatMap(hashFiles).sort().join('\n');
    const isUpToDate = () =>
      fs.existsSync(resolveRootPath('out', output)) &&
      fs.existsSync(stampFile) &&
      fs.readFileSync(stampFile, 'utf8') === computeFingerprint();
    await ensureDone(isUpToDate, async () => {
      logMessage(`Building ${target}…`);
      // Computed before the build, so that a file saved during it triggers a rebuild.
      const fingerprint = computeFingerprint();
      fs.rmSync(stampFile, { force: true });
      await runWithVite(node, (vite) => runSetupProgram(node, [vite, 'build', '--mode', target, '--logLevel', 'warn']));
      fs.writeFileSync(stampFile, fingerprint);
    });
  }
}
