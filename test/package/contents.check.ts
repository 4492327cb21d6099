import { readdirSync, readFileSync, renameSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { join } from 'node:path';
import { createPackage, extractFile, listPackage } from '@electron/asar';
import { FuseV1Options, getCurrentFuseWire } from '@electron/fuses';
import { expect, test } from 'vitest';
import { createTempDirectory } from '../fixtures/temp-files.ts';
import { installApp, PACKAGE_DIRECTORY } from './packaged-app.ts';
import { NOBODY_ID, waitForResult, ROOT, createUnprivilegedRunner } from './unprivileged-runner.ts';

const ARCHIVE = join(PACKAGE_DIRECTORY, 'resources', 'app.asar');

test('the user in these tests is not root, and finds nothing in the checkout', async () => {
  const { stdout } = await waitForResult(createUnprivilegedRunner({}).start('sh', ['-c', 'id -u; ls -A "$0"', ROOT]));
  expect(stdout).toBe(`${NOBODY_ID}\n`);
});

test('the fuses are set in the program', async () => {
  const wire = await getCurrentFuseWire(join(PACKAGE_DIRECTORY, 'second-reader'));
  const expected = {
    RunAsNode: '0',
    EnableNodeOptionsEnvironmentVariable: '0',
    EnableNodeCliInspectArguments: '0',
    GrantFileProtocolExtraPrivileges: '0',
    OnlyLoadAppFromAsar: '1',
    EnableEmbeddedAsarIntegrityValidation: '1',
  };
  const actual = Object.keys(expected).map((name) => [name, String.fromCharCode(wire[FuseV1Options[name]])]);
  expect(Object.fromEntries(actual)).toEqual(expected);
});

test('the native libraries are this platform’s alone, and are outside the archive', () => {
  const filterNativeLibraries = (files) => files.filter((file) => /\.(node|dll|dylib|so[.\d]*)$/.test(file)).sort();
  const expected = [
    `node_modules/better-sqlite3/prebuilds/linux-${process.arch}.node`,
    `node_modules/onnxruntime-node/bin/napi-v6/linux/${process.arch}/libonnxruntime.so.1`,
    `node_modules/onnxruntime-node/bin/napi-v6/linux/${process.arch}/onnxruntime_binding.node`,
  ];
  expect(filterNativeLibraries(listPackage(ARCHIVE).map((file) => file.slice(1)))).toEqual(expected);
  expect(filterNativeLibraries(readdirSync(`${ARCHIVE}.unpacked`, { recursive: true }))).toEqual(expected);
});

test('a utility process loads every library that the app imports, and takes a gradient in WebAssembly', async () => {
  const code = listPackage(ARCHIVE)
    .filter((file) => /^\/out\/main\/.*\.js$/.test(file))
    .map((file) => extractFile(ARCHIVE, file.slice(1)))
    .join('\n');
  const imports = code.matchAll(/(?:^import (?:.* from )?|\b(?:import|load)\()"([@\w][^"]*)"/gm);
  const excludedSpecifiers = ['electron', '@tensorflow/tfjs-node-gpu', 'webgpu'];
  const specifiers = [...new Set(imports.map(([, name]) => name))].filter(
    (name) => !isBuiltin(name) && !excludedSpecifiers.includes(name),
  );
  expect(specifiers).toEqual(expect.arrayContaining(['onnxruntime-node', 'harper.js', 'write-excel-file/node']));

  const { directory, program, start } = installApp();
  const [probeArchive, appArchive] = ['app.asar', 'real.asar'].map((name) => join(directory, 'resources', name));
  for (const suffix of ['', '.unpacked']) renameSync(probeArchive + suffix, appArchive + suffix);
  const probe = readFileSync(join(import.meta.dirname, 'probe.cjs'));
  await createPackage(
    createTempDirectory({ 'package.json': '{"name":"probe","main":"probe.cjs"}', 'probe.cjs': probe }),
    probeArchive,
  );

  const { stdout, stderr } = await waitForResult(
    start(program, [], { PROBE: JSON.stringify([appArchive, specifiers]) }),
  );
  expect(stdout, stderr).not.toBe('');
  // Element (i, j) of the gradient of sum(X·X) is the sum of row j plus the sum of column i.
  const gradient = [
    [7, 11],
    [9, 13],
  ];
  expect(JSON.parse(stdout)).toEqual({ process: 'utility', backend: 'wasm', gradient });
});
