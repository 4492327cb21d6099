// The SHA-256 of every file that a command has written. A file with one of these hashes has not been edited since.
import { hash } from 'node:crypto';
import { appendFileSync, existsSync, mkdirSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import type { FileData } from './file-transaction.ts';
import { PRIVATE_DIRECTORY_MODE, PRIVATE_FILE_MODE } from './permissions.ts';

const getLogPath = (): string =>
  join(process.env.XDG_STATE_HOME || join(homedir(), '.local', 'state'), 'second-reader', 'output-hashes');

export function recordOutputs(outputs: FileData[]): void {
  const logPath = getLogPath();
  mkdirSync(dirname(logPath), { recursive: true, mode: PRIVATE_DIRECTORY_MODE });
  appendFileSync(logPath, outputs.map((data) => `${hash('sha256', data)}\n`).join(''), { mode: PRIVATE_FILE_MODE });
}

export function isRecordedOutput(data: FileData): boolean {
  const logPath = getLogPath();
  return existsSync(logPath) && readFileSync(logPath).includes(hash('sha256', data));
}
