// The entry point of a worker with Chromium's WebGPU: the preload of the hidden page that gpu-spawn.ts opens.
import { ipcRenderer } from 'electron';
import { executeTask, type TaskRequest } from '../system/task-protocol.ts';
import { TASKS } from '../workers/tasks.ts';

ipcRenderer.on(
  'request',
  (_event, request: TaskRequest) => void executeTask(TASKS, request, (reply) => ipcRenderer.send('reply', reply)),
);
ipcRenderer.send('ready');
