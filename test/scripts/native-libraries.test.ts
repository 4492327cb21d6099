// Holds the packages' settings to the headers of the Windows and macOS binaries, which npm installs on every platform.
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { copyRuntimeLibraries, listMissingRuntimeLibraries } from '../../scripts/after-pack.js';
import { createTempDirectory } from '../fixtures/temp-files.ts';

const ROOT = join(import.meta.dirname, '..', '..');
const ONNX_DIRECTORY = join(ROOT, 'node_modules/onnxruntime-node/bin/napi-v6');
const LC_BUILD_VERSION = 0x32;

/** The major version of the deployment target of a 64-bit Mach-O file. */
function readMinimumMacOs(path) {
  const bytes = readFileSync(path);
  let offset = 32;
  while (bytes.readUInt32LE(offset) !== LC_BUILD_VERSION) offset += bytes.readUInt32LE(offset + 4);
  return bytes.readUInt16LE(offset + 14);
}

test('the macOS package declares the version that its native libraries need', () => {
  const directory = join(ONNX_DIRECTORY, 'darwin/arm64');
  const paths = readdirSync(directory).map((name) => join(directory, name));
  paths.push(join(ROOT, 'node_modules/better-sqlite3/prebuilds/darwin-arm64.node'));
  expect(readFileSync(join(ROOT, 'electron-builder.yml'), 'utf8')).toContain(
    `minimumSystemVersion: '${Math.max(...paths.map(readMinimumMacOs))}.0'`,
  );
});

test('the Windows package gets the Visual C++ libraries that ONNX Runtime imports, and those that they import', () => {
  const directory = createTempDirectory({});
  cpSync(join(ONNX_DIRECTORY, 'win32/x64'), directory, { recursive: true });
  const importedNames = listMissingRuntimeLibraries(directory);
  expect(importedNames).toEqual(expect.arrayContaining(['msvcp140.dll', 'vcruntime140.dll', 'vcruntime140_1.dll']));
  const files = Object.fromEntries(importedNames.map((name) => [name, 'VCRUNTIME140_THREADS.dll']));
  copyRuntimeLibraries(createTempDirectory({ ...files, 'vcruntime140_threads.dll': '', 'other.dll': '' }), directory);
  expect(readdirSync(directory).filter((name) => /140|other/.test(name))).toEqual(
    [...importedNames, 'vcruntime140_threads.dll'].sort(),
  );
});
