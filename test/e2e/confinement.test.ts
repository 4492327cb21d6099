import { once } from 'node:events';
import { createServer } from 'node:http';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createTempFile, createTempDirectory } from '../fixtures/temp-files.ts';
import { buildEssaySheet } from '../fixtures/workspace.ts';
import { POLL_OPTIONS, TEST_TIMEOUT_MS } from './timeouts.ts';
import { launchApp } from './window.ts';

vi.setConfig({ testTimeout: TEST_TIMEOUT_MS, hookTimeout: TEST_TIMEOUT_MS });

test('the page has no Node, runs no other script, and reaches no server, file or path', async () => {
  const requests = [];
  const server = createServer((request, response) => (requests.push(request.url), response.end('reached')));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const serverUrl = `http://127.0.0.1:${server.address().port}`;
  const sheet = createTempFile('class.csv', buildEssaySheet());
  const { app, page, button } = await launchApp(createTempDirectory({}));
  onTestFinished(() => app.close());
  await button('New assignment').waitFor();

  const preferences = await app.evaluate(({ BrowserWindow }) =>
    BrowserWindow.getAllWindows()[0].webContents.getLastWebPreferences(),
  );
  expect(preferences).toMatchObject({
    sandbox: true,
    contextIsolation: true,
    nodeIntegration: false,
    webviewTag: false,
  });
  expect(
    await app.evaluate(({ session: { defaultSession } }) => [
      defaultSession.isSpellCheckerEnabled(),
      defaultSession.getSpellCheckerLanguages(),
    ]),
  ).toEqual([false, []]);
  expect(await page.evaluate(() => [typeof require, typeof process, Object.keys(window.secondReader).sort()])).toEqual([
    'undefined',
    'undefined',
    ['call', 'drop', 'onAlert', 'onCommand', 'onEvent'],
  ]);

  await page.evaluate((url) => {
    window.violatedDirectives = new Set();
    document.addEventListener('securitypolicyviolation', (event) =>
      window.violatedDirectives.add(event.effectiveDirective),
    );
    const appendElement = (tag, properties) =>
      document.body.appendChild(Object.assign(document.createElement(tag), properties));
    appendElement('script', { textContent: 'window.hasScriptRun = true' });
    appendElement('img', { src: `${url}/image` });
    appendElement('iframe', { src: `${url}/frame` });
    appendElement('link', { rel: 'stylesheet', href: `${url}/style` });
    appendElement('form', { action: `${url}/form` }).submit();
    fetch(`${url}/fetch`).catch(() => undefined);
  }, serverUrl);
  await expect
    .poll(() => page.evaluate(() => [...window.violatedDirectives].sort()), POLL_OPTIONS)
    .toEqual(['connect-src', 'form-action', 'frame-src', 'img-src', 'script-src-elem', 'style-src-elem']);
  expect(await page.evaluate(() => window.hasScriptRun)).toBeUndefined();

  const call = (name, input) =>
    page.evaluate(([method, argument]) => window.secondReader.call(method, argument), [name, input]);
  await app.evaluate(({ dialog }) => void (dialog.showOpenDialog = async () => ({ canceled: true, filePaths: [] })));
  expect(await call('chooseEssays', { id: 1, from: 'essay-files', paths: [sheet] })).toEqual({ value: null });
  expect(await call('restoreBackup', { backup: sheet })).toMatchObject({ error: { code: 'invalid' } });
  expect(await call('constructor')).toMatchObject({ error: { message: 'There is no method "constructor".' } });
  const dropped = await page.evaluate((path) => window.secondReader.drop(1, [new File([], path)]), sheet);
  expect(dropped.error.message).toMatch(/Only saved files/);

  // The session blocks requests independently of the CSP, as a view without one shows.
  for (const url of [serverUrl, pathToFileURL(createTempFile('page.html', 'reached')).href]) {
    const loaded = app.evaluate(
      ({ WebContentsView }, argument) => (globalThis.view = new WebContentsView()).webContents.loadURL(argument),
      url,
    );
    await expect(loaded).rejects.toThrow(/ERR_BLOCKED_BY_CLIENT/);
  }

  expect(await page.evaluate((url) => window.open(url), serverUrl)).toBeNull();
  await app.evaluate(({ BrowserWindow }) => {
    const { webContents } = BrowserWindow.getAllWindows()[0];
    globalThis.navigationPrevented = new Promise((resolve) =>
      webContents.once('will-navigate', (event) => resolve(event.defaultPrevented)),
    );
  });
  await page.evaluate((url) => void (location.href = url), serverUrl);
  expect(await app.evaluate(() => globalThis.navigationPrevented)).toBe(true);

  await fetch(`${serverUrl}/from-the-test`);
  expect(requests).toEqual(['/from-the-test']);
});
