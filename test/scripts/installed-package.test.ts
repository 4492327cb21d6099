import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { createTempDirectory } from '../fixtures/temp-files.ts';

const ROOT = path.resolve(import.meta.dirname, '../..');

// Prints its arguments, and writes the files that the set-up looks for after `npm install --prefix=...`.
const FAKE_NPM = `
  const fs = require('node:fs');
  console.log('npm', ...process.argv.slice(2));
  const modules = process.argv.find((arg) => arg.startsWith('--prefix=')).split('=')[1] + '/node_modules';
  fs.mkdirSync(modules + '/vite/bin', { recursive: true });
  fs.writeFileSync(modules + '/vite/bin/vite.js', '');
  if (process.env.FAIL_INSTALL && modules === 'out/node_modules') process.exit(1);
  fs.writeFileSync(modules + '/.package-lock.json', '{}');`;

test('an installed package fetches the locked ONNX Runtime without its install script, until that succeeds once', () => {
  const project = createTempDirectory({
    'npm-cli.js': FAKE_NPM,
    'node_modules/second-reader/package.json': JSON.stringify(manifest),
    'node_modules/second-reader/out/main/cli.js': '',
  });
  const scriptsDirectory = path.join(project, 'node_modules/second-reader/scripts');
  fs.cpSync(path.join(ROOT, 'scripts'), scriptsDirectory, { recursive: true });
  const runPreinstall = (env = {}) =>
    spawnSync(process.execPath, [path.join(scriptsDirectory, 'preinstall.js')], {
      encoding: 'utf8',
      env: { ...process.env, npm_execpath: path.join(project, 'npm-cli.js'), ...env },
    });
  const { packages } = JSON.parse(fs.readFileSync(path.join(ROOT, 'package-lock.json'), 'utf8'));
  const expectedArgs = `--ignore-scripts onnxruntime-node@${packages['node_modules/onnxruntime-node'].version}\n`;

  expect(runPreinstall({ FAIL_INSTALL: '1' }).status).toBe(1);
  expect(runPreinstall()).toMatchObject({ status: 0, stderr: expect.stringContaining(expectedArgs) });
  expect(runPreinstall()).toMatchObject({ status: 0, stderr: '' });
});
