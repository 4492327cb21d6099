import { fork } from 'node:child_process';
import type { Spawn } from './process-pool.ts';
import type { TaskReply } from './task-protocol.ts';

/** Forks `entryPath` under plain Node. The child's standard output is redirected to standard error. */
export function createNodeSpawn(entryPath: string, execArgv: string[]): Spawn {
  return (onReply, onExit) => {
    const child = fork(entryPath, { serialization: 'advanced', execArgv, stdio: ['ignore', 2, 2, 'ipc'] });
    child.on('message', (reply) => onReply(reply as TaskReply));
    child.on('exit', onExit).on('error', onExit);
    return { send: (request) => void child.send(request), kill: () => void child.kill() };
  };
}
