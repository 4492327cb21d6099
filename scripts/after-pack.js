// electron-builder's hook. ONNX Runtime links to the Visual C++ runtime, which a new Windows lacks. Windows looks for a
// native module's libraries in the module's own directory first, so copies there need no installer and no administrator.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

/** Visual Studio licenses the files under VC\Redist for distribution. */
function findRedistributableDirectory(arch) {
  const vswhere = path.join(process.env['ProgramFiles(x86)'], 'Microsoft Visual Studio', 'Installer', 'vswhere.exe');
  const args = ['-latest', '-products', '*', '-find', `VC\\Redist\\MSVC\\*\\${arch}\\Microsoft.VC*.CRT\\msvcp140.dll`];
  const output = fs.existsSync(vswhere) ? execFileSync(vswhere, args, { encoding: 'utf8' }).trim() : '';
  if (!output)
    throw new Error('The Windows package needs the Visual C++ runtime from Visual Studio or its Build Tools.');
  return path.dirname(output.split(/\r?\n/).sort().at(-1));
}

/** The Visual C++ libraries that the binaries in `directory` import and that `directory` lacks. */
export function listMissingRuntimeLibraries(directory) {
  const names = fs.readdirSync(directory);
  const importedNames = names.flatMap(
    (name) => fs.readFileSync(path.join(directory, name), 'latin1').match(/(?:msvcp|vcruntime)140\w*\.dll/gi) ?? [],
  );
  const presentNames = new Set(names.map((name) => name.toLowerCase()));
  return [...new Set(importedNames.map((name) => name.toLowerCase()))].filter((name) => !presentNames.has(name)).sort();
}

export function copyRuntimeLibraries(sourceDirectory, binaryDirectory) {
  // A copied library may import further ones.
  for (let names; (names = listMissingRuntimeLibraries(binaryDirectory)).length > 0;)
    for (const name of names) fs.copyFileSync(path.join(sourceDirectory, name), path.join(binaryDirectory, name));
}

export function afterPack({ electronPlatformName, appOutDir }) {
  if (electronPlatformName !== 'win32') return;
  const binaries = `resources/app.asar.unpacked/node_modules/onnxruntime-node/bin/napi-v6/win32/${process.arch}`;
  copyRuntimeLibraries(findRedistributableDirectory(process.arch), path.join(appOutDir, binaries));
}
