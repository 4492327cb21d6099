import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, chownSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { buildDocx, buildPdf } from '../fixtures/documents.ts';
import { createTempDirectory } from '../fixtures/temp-files.ts';
import { ESSAYS } from '../fixtures/workspace.ts';

export const ROOT = join(import.meta.dirname, '..', '..');
export const NOBODY_ID = 65534;
export const STUDENT_NAMES = ESSAYS.map((_, index) => `${'ABCDEFGHIJKL'[index]}da Okafor`);

/** Creates a directory that the user `nobody` can read but not write. */
export function createReadOnlyDirectory(files = {}) {
  const directory = createTempDirectory(files);
  chmodSync(directory, 0o755);
  return directory;
}

export async function createEssayDirectory() {
  const writers = { txt: (paragraphs) => paragraphs.join('\n\n'), docx: buildDocx, pdf: buildPdf };
  const files = {};
  for (const [index, essay] of ESSAYS.entries()) {
    const [extension, writeDocument] = Object.entries(writers)[index % 3];
    files[`${STUDENT_NAMES[index]}.${extension}`] = await writeDocument(essay.split('\n\n'));
  }
  return createReadOnlyDirectory(files);
}

export async function waitForResult(child) {
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  return { stdout, stderr, code };
}

/** Runs programs as `nobody`, with an empty home, only the variables in `env`, and an empty tmpfs over the checkout. */
export function createUnprivilegedRunner(env, { offline = false } = {}) {
  const home = createTempDirectory({});
  chownSync(home, NOBODY_ID, NOBODY_ID);
  const shellScript = `mount -t tmpfs none "$0" && exec setpriv --reuid=${NOBODY_ID} --regid=${NOBODY_ID} --clear-groups "$@"`;
  return {
    home,
    start: (program, args, extraEnv = {}) =>
      spawn('unshare', ['--mount', ...(offline ? ['--net'] : []), 'sh', '-c', shellScript, ROOT, program, ...args], {
        cwd: home,
        env: { HOME: home, PATH: '/usr/bin:/bin', ...env, ...extraEnv },
        stdio: ['ignore', 'pipe', 'pipe'],
      }),
  };
}
