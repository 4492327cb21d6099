import { spawn, spawnSync } from 'node:child_process';
import path from 'node:path';
import { logMessage } from './log.js';
import { ROOT } from './project.js';

// Windows delivers Ctrl+C to the child directly, and child.kill() there always terminates it.
const FORWARDED_SIGNALS = process.platform === 'win32' ? [] : ['SIGINT', 'SIGTERM', 'SIGHUP'];

/** Resolves to the exit code. Forwards FORWARDED_SIGNALS to the child, and re-raises one that terminates it. */
export function runProgram(program, args, options) {
  return new Promise((resolve, reject) => {
    // Registered before spawn(): otherwise an early signal could terminate this process and orphan the child.
    const forwardSignal = (signal) => child.kill(signal);
    for (const signal of FORWARDED_SIGNALS) process.on(signal, forwardSignal);
    const child = spawn(program, args, { cwd: ROOT, stdio: 'inherit', ...options });
    child.on('error', reject);
    child.on('close', (code, signal) => {
      for (const name of FORWARDED_SIGNALS) process.off(name, forwardSignal);
      if (FORWARDED_SIGNALS.includes(signal)) process.kill(process.pid, signal);
      if (signal && !child.killed) logMessage(`${path.basename(program)} was terminated by ${signal}.`);
      resolve(code ?? 1);
    });
  });
}

/** Throws on a non-zero exit code. Output goes to stderr, because stdin and stdout belong to the user's command. */
export async function runSetupProgram(program, args, options) {
  const code = await runProgram(program, args, { stdio: ['ignore', 2, 2], killSignal: 'SIGKILL', ...options });
  if (code !== 0) throw new Error(`${[path.basename(program), ...args].join(' ')} exited with code ${code}.`);
}

/** Returns undefined if `program` is missing or exits with a non-zero code. */
export function captureStdout(program, args) {
  const { status, stdout } = spawnSync(program, args, { encoding: 'utf8', stdio: ['ignore', 'pipe', 'ignore'] });
  return status === 0 ? stdout : undefined;
}

export const prependToPath = (...directories) => [...directories, process.env.PATH].join(path.delimiter);
