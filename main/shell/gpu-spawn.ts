import { once } from 'node:events';
import { join } from 'node:path';
import { WebContentsView } from 'electron';
import type { Spawn } from '../system/process-pool.ts';
import type { TaskReply } from '../system/task-protocol.ts';

/**
 * Starts a worker in a hidden page. A utility process has no WebGPU, and the `webgpu` package returns its results in
 * external buffers, which Electron forbids (dawn-gpu/node-webgpu#5). The preload needs Node, so this page has no
 * sandbox; it is empty, may load and run nothing, and essays reach only the preload.
 */
export const spawnGpuWorker: Spawn = (onReply, onExit) => {
  const view = new WebContentsView({
    webPreferences: {
      preload: join(import.meta.dirname, 'gpu-worker.mjs'),
      sandbox: false,
      contextIsolation: true,
      backgroundThrottling: false,
      spellcheck: false,
    },
  });
  const contents = view.webContents;
  const ready = once(contents.ipc, 'ready');
  contents.ipc.on('reply', (_event, reply: TaskReply) => onReply(reply));
  contents.on('render-process-gone', onExit).on('preload-error', onExit);
  contents.loadURL('app://training/blank.html').catch(onExit);
  return {
    send: (request) => void ready.then(() => contents.isDestroyed() || contents.send('request', request)),
    // Referencing `view` here prevents its garbage collection, which would close the page.
    kill: () => view.webContents?.close(),
  };
};
