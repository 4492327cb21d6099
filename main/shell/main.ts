import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { app, dialog, utilityProcess } from 'electron';
import { Application } from '../app/application.ts';
import { Workspace } from '../app/workspace/workspace.ts';
import { restrictToOwner } from '../system/permissions.ts';
import type { Spawn } from '../system/process-pool.ts';
import { describeError } from '../errors.ts';
import { createWorkers, HEAP_FLAGS, WORKER_ENTRY } from '../workers/workers.ts';
import { createNativeDialogs } from './dialogs.ts';
import { spawnGpuWorker } from './gpu-spawn.ts';
import { registerIpcHandlers } from './ipc.ts';
import { installMenus } from './menu.ts';
import { openWindow, prepareChromium } from './window.ts';

const ALREADY_OPEN_MESSAGE = 'Second Reader is already open, so a second copy was not started.';

const spawnUtilityWorker: Spawn = (onReply, onExit) => {
  const execArgv = [`--js-flags=${HEAP_FLAGS.join(' ')}`];
  const child = utilityProcess.fork(WORKER_ENTRY, [], { serviceName: 'Second Reader model', execArgv });
  child.on('message', onReply).on('exit', onExit);
  return { send: (request) => child.postMessage(request), kill: () => void child.kill() };
};

function isWritableDirectory(directory: string): boolean {
  const probePath = join(directory, `probe-${process.pid}`);
  try {
    writeFileSync(probePath, 'x');
    return true;
  } catch {
    return false;
  } finally {
    rmSync(probePath, { force: true });
  }
}

function startApplication(): void {
  const dataDirectory = app.getPath('userData');
  if (isWritableDirectory(dataDirectory)) restrictToOwner(dataDirectory);
  const window = openWindow();
  installMenus(window);
  function sendToRenderer(channel: 'event' | 'alert', message: unknown): void {
    if (!window.isDestroyed()) window.webContents.send(channel, message);
  }
  const application = new Application(new Workspace(join(dataDirectory, 'workspace'), spawnUtilityWorker, 'window'), {
    workers: createWorkers(spawnUtilityWorker, undefined, spawnGpuWorker),
    dialogs: createNativeDialogs(window),
    onEvent: (event) => sendToRenderer('event', event),
    onAlert: (alert) => sendToRenderer('alert', alert),
  });
  void application.open();
  registerIpcHandlers(application);
  app.on('second-instance', () => {
    if (window.isMinimized()) window.restore();
    window.show();
    sendToRenderer('alert', { type: 'note', message: ALREADY_OPEN_MESSAGE });
  });
  app.on('window-all-closed', () => app.quit());
  app.on('will-quit', () => application.close());
}

// On a full or read-only disk no process can acquire Chromium's lock. The window then opens to report the error.
if (app.requestSingleInstanceLock() || !isWritableDirectory(app.getPath('userData'))) {
  prepareChromium();
  app
    .whenReady()
    .then(startApplication)
    .catch((error: Error) => {
      dialog.showErrorBox('Second Reader cannot start', describeError(error));
      console.error(error);
      app.exit(1);
    });
} else {
  console.error(ALREADY_OPEN_MESSAGE);
  app.quit();
}
