// The processes to kill: the application's core, or the real window. Each leads its own process group.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { launchApp } from '../e2e/window.ts';

/** An error that the application returned, as opposed to a call that the kill interrupted. */
export class ApplicationError extends Error {}

function unwrapResult(result) {
  if (result.error) throw new ApplicationError(result.error.message);
  return result.value;
}

export async function startCore(dataDirectory) {
  const child = fork(join(import.meta.dirname, 'core.ts'), [join(dataDirectory, 'workspace')], {
    detached: true,
    serialization: 'advanced',
  });
  const disconnection = new AbortController();
  child.on('disconnect', () => disconnection.abort()).on('error', () => disconnection.abort());
  const receiveReply = async () => unwrapResult((await once(child, 'message', { signal: disconnection.signal }))[0]);
  await receiveReply();
  const call = (...message) => (child.send(message), receiveReply());
  return {
    child,
    call,
    openEssay: async () => undefined,
    mark: ({ id }, criterion, value) =>
      call('saveMark', { essayId: id, criterionId: criterion.id, value, origin: 'teacher' }),
  };
}

export async function startWindow(dataDirectory) {
  const { app, page, button } = await launchApp(dataDirectory);
  await button('New assignment').waitFor();
  return {
    child: app.process(),
    async call(name, input, path) {
      if (path)
        await app.evaluate(({ dialog }, dialogPath) => {
          dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [dialogPath] });
          dialog.showSaveDialog = async () => ({ canceled: false, filePath: dialogPath });
        }, path);
      return unwrapResult(
        await page.evaluate(([method, methodInput]) => window.secondReader.call(method, methodInput), [name, input]),
      );
    },
    async openEssay(title, { label }) {
      await button(new RegExp(`^${title}\\b`)).click();
      await button(label).click();
    },
    /** The mark counts as confirmed once the window shows it. */
    async mark(_essay, { name }, value) {
      const group = page.getByRole('group', { name });
      await group.getByRole('button', { name: String(value) }).click();
      await group.getByRole('button', { name: String(value), pressed: true }).waitFor();
    },
  };
}
