#!/usr/bin/env node
// The package's `bin` entry. It starts on Node 20.11 or later, and runs the command line on Node 24 or later.
import { ensureCommandLine } from './command-line.js';
import { logMessage } from './log.js';
import { resolveRootPath } from './project.js';
import { runProgram } from './subprocess.js';

try {
  const node = await ensureCommandLine();
  const args = [resolveRootPath('out/main/cli.js'), ...process.argv.slice(2)];
  process.exitCode = await runProgram(node, args, { cwd: process.cwd() });
} catch (error) {
  logMessage(error.message);
  process.exitCode = 1;
}
