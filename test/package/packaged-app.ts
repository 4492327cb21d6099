import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { expect, onTestFinished } from 'vitest';
import { createControls } from '../e2e/window.ts';
import { createReadOnlyDirectory, ROOT, createUnprivilegedRunner } from './unprivileged-runner.ts';

export const PACKAGE_DIRECTORY = join(
  ROOT,
  'dist',
  process.arch === 'x64' ? 'linux-unpacked' : `linux-${process.arch}-unpacked`,
);

/** Extracts the .deb's files, with their owners and modes, under a directory that the user `nobody` cannot write. */
export function installApp() {
  const rootDirectory = createReadOnlyDirectory();
  const [packagePath] = globSync(join(ROOT, 'dist', '*.deb'));
  execFileSync('dpkg-deb', ['--extract', packagePath, rootDirectory]);
  const directory = join(rootDirectory, 'opt', 'second-reader');
  const XAUTHORITY = join(createReadOnlyDirectory({ cookie: readFileSync(process.env.XAUTHORITY) }), 'cookie');
  return {
    directory,
    program: join(directory, 'second-reader'),
    ...createUnprivilegedRunner({ DISPLAY: process.env.DISPLAY, XAUTHORITY }),
  };
}

const runXdotool = (...args) => execFileSync('xdotool', args, { encoding: 'utf8', timeout: 60_000 }).trim();

/** The fuses disable the inspector that Playwright's Electron launcher needs, so this attaches to the page over CDP. */
export async function launchApp({ program, start }) {
  const child = start(program, ['--remote-debugging-port=0']);
  const exited = once(child, 'exit');
  onTestFinished(async () => void (child.kill('SIGKILL'), await exited));
  let log = '';
  child.stderr.on('data', (chunk) => (log += chunk));
  await expect.poll(() => log, { timeout: 60_000 }).toMatch(/DevTools listening on \S+\n/);
  const [context] = (await chromium.connectOverCDP(/DevTools listening on (\S+)/.exec(log)[1])).contexts();
  const window = createControls(context.pages()[0] ?? (await context.waitForEvent('page')));
  return {
    ...window,
    /** Clicks a button that opens the system's save dialog, and types the path into it. */
    async saveThroughDialog(buttonName, path) {
      await window.button(buttonName).click();
      const dialog = runXdotool('search', '--sync', '--onlyvisible', '--name', '^Save');
      runXdotool('windowfocus', '--sync', dialog, 'sleep', '1', 'key', 'ctrl+a', 'type', path);
      runXdotool('sleep', '1', 'key', 'alt+s');
    },
    async quit() {
      await window.page.close();
      return (await exited)[0];
    },
  };
}
