import { join } from 'node:path';
import { _electron } from 'playwright-core';
import { ACTION_TIMEOUT_MS } from './timeouts.ts';

const ROOT = join(import.meta.dirname, '..', '..');

export const getLaunchArguments = (dataDirectory) => [
  ROOT,
  `--user-data-dir=${dataDirectory}`,
  ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
];

/** Launches the real app with `dataDirectory` as its user data directory. */
export async function launchApp(dataDirectory, options = {}) {
  const app = await _electron.launch({
    executablePath: process.env.SECOND_READER_ELECTRON,
    args: getLaunchArguments(dataDirectory),
    timeout: ACTION_TIMEOUT_MS,
    ...options,
  });
  const window = createControls(await app.firstWindow({ timeout: ACTION_TIMEOUT_MS }));
  /** Makes the native open and save dialogs return `path`. */
  const stubFileDialogs = (path) =>
    app.evaluate(({ dialog }, stubbedPath) => {
      dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [stubbedPath] });
      dialog.showSaveDialog = async () => ({ canceled: false, filePath: stubbedPath });
    }, path);
  return {
    app,
    ...window,
    stubFileDialogs,
    /** Clicks the button `name`, with the native file dialog stubbed to return `path`. */
    async chooseFile(name, path) {
      await stubFileDialogs(path);
      await window.button(name).click();
    },
  };
}

export function createControls(page) {
  page.setDefaultTimeout(ACTION_TIMEOUT_MS);
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  return {
    page,
    errors,
    button: (name) => page.getByRole('button', { name, exact: typeof name === 'string' }),
    /** The class table's rows, each as the text of its cells. */
    table: () =>
      page
        .locator('main tbody tr')
        .evaluateAll((rows) =>
          rows.map((row) => [...row.children].map((cell) => cell.textContent.trim().replace(/\s+/g, ' '))),
        ),
  };
}

export async function dropFiles(page, files) {
  const session = await page.context().newCDPSession(page);
  for (const type of ['dragEnter', 'dragOver', 'drop']) {
    await session.send('Input.dispatchDragEvent', {
      type,
      x: 600,
      y: 400,
      data: { items: [], files, dragOperationsMask: 1 },
    });
  }
}
