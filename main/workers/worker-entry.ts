// The entry of a worker process: a utility process under Electron, a child process under Node.
import { executeTask, type TaskReply, type TaskRequest } from '../system/task-protocol.ts';
import { TASKS } from './tasks.ts';

interface ParentPort {
  on(event: 'message', listener: (event: { data: TaskRequest }) => void): void;
  postMessage(reply: TaskReply): void;
}

const { parentPort } = process as { parentPort?: ParentPort };
if (parentPort)
  parentPort.on('message', ({ data }) => void executeTask(TASKS, data, (reply) => parentPort.postMessage(reply)));
else process.on('message', (request: TaskRequest) => void executeTask(TASKS, request, (reply) => process.send!(reply)));
