// Makes the Debian package with dpkg-deb, since electron-builder's own target downloads its tools from GitHub.
import fs from 'node:fs';
import path from 'node:path';
import { resolveRootPath } from './project.js';
import { runProgram } from './subprocess.js';

/** Electron's libraries, and the glibc and libstdc++ that better-sqlite3's binary needs. */
const DEPENDENCIES = [
  'libc6 (>= 2.34)',
  'libstdc++6 (>= 11)',
  'libgtk-3-0 | libgtk-3-0t64',
  'libasound2t64 | libasound2',
  'libnss3',
  'libgbm1',
  'xdg-utils',
];

const formatFields = (fields, separator) =>
  Object.entries(fields)
    .map(([name, value]) => `${name}${separator}${value}\n`)
    .join('');

/** Resolves to dpkg-deb's exit code. The package goes in dist/, beside the unpacked application that it is made from. */
export async function buildDebianPackage() {
  const { name, productName, desktopName, version, description, author } = JSON.parse(
    fs.readFileSync(resolveRootPath('package.json'), 'utf8'),
  );
  const isX64 = process.arch === 'x64';
  const architecture = isX64 ? 'amd64' : process.arch;
  const stagingDirectory = resolveRootPath('dist', 'deb');
  function createStagedPath(file) {
    fs.mkdirSync(path.dirname(path.join(stagingDirectory, file)), { recursive: true });
    return path.join(stagingDirectory, file);
  }

  fs.rmSync(stagingDirectory, { recursive: true, force: true });
  const unpackedDirectory = resolveRootPath('dist', isX64 ? 'linux-unpacked' : `linux-${process.arch}-unpacked`);
  fs.cpSync(unpackedDirectory, createStagedPath(`opt/${name}`), { recursive: true, verbatimSymlinks: true });
  fs.copyFileSync(
    resolveRootPath('build/icon.svg'),
    createStagedPath(`usr/share/icons/hicolor/scalable/apps/${name}.svg`),
  );
  const desktopEntry = {
    Type: 'Application',
    Name: productName,
    Comment: description,
    // The window is not on the PATH, where this name belongs to the command line.
    Exec: `/opt/${name}/${name}`,
    Icon: name,
    StartupWMClass: name,
    Categories: 'Education;',
  };
  fs.writeFileSync(
    createStagedPath(`usr/share/applications/${desktopName}`),
    `[Desktop Entry]\n${formatFields(desktopEntry, '=')}`,
  );

  let byteCount = 0;
  for (const file of ['', ...fs.readdirSync(stagingDirectory, { recursive: true })]) {
    const stats = fs.lstatSync(path.join(stagingDirectory, file));
    byteCount += stats.size;
    // The builder's umask must not determine who can run the installed files.
    if (!stats.isSymbolicLink()) fs.chmodSync(path.join(stagingDirectory, file), stats.mode & 0o100 ? 0o755 : 0o644);
  }
  // Chromium's sandbox uses this helper where unprivileged user namespaces are restricted, as on Ubuntu 24.04.
  fs.chmodSync(createStagedPath(`opt/${name}/chrome-sandbox`), 0o4755);
  const control = {
    Package: name,
    Version: version,
    Architecture: architecture,
    Maintainer: author,
    'Installed-Size': Math.ceil(byteCount / 1024),
    Depends: DEPENDENCIES.join(', '),
    Section: 'education',
    Priority: 'optional',
    Description: description,
  };
  fs.writeFileSync(createStagedPath('DEBIAN/control'), formatFields(control, ': '));
  fs.chmodSync(createStagedPath('DEBIAN'), 0o755);

  const packagePath = resolveRootPath('dist', `${name}-${version}-linux-${architecture}.deb`);
  const exitCode = await runProgram('dpkg-deb', [
    '--root-owner-group',
    '-Zzstd',
    '--build',
    stagingDirectory,
    packagePath,
  ]);
  fs.rmSync(stagingDirectory, { recursive: true });
  return exitCode;
}
