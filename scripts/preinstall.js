// Sets up the command line while npm installs the package, because its later users may lack write access to it.
import fs from 'node:fs';
import path from 'node:path';
import { ensureCommandLine } from './command-line.js';
import { logMessage } from './log.js';
import { IS_INSTALLED, ROOT } from './project.js';

/**
 * For a git URL, npm first runs `npm install` in a temporary clone. That inherits --global, and leaves a symlink
 * to the clone where the package is about to be extracted. This restores the empty directory. Nothing else is extracted
 * into it concurrently, because npm extracts a package with `bundleDependencies` before its dependencies: package.json
 * has that field only for this reason.
 */
function unlinkTemporaryClone() {
  const lib = process.platform === 'win32' ? '' : 'lib';
  const packageDirectory = path.join(
    process.env.npm_config_global_prefix,
    lib,
    'node_modules',
    process.env.npm_package_name,
  );
  if (!fs.existsSync(packageDirectory) || fs.realpathSync(packageDirectory) !== ROOT) return;
  fs.unlinkSync(packageDirectory);
  fs.mkdirSync(packageDirectory);
}

try {
  if (IS_INSTALLED) {
    // These configure the outer npm install, and would redirect the nested ones.
    const outerInstallVariable = /^npm_config_(global|location|(global_|local_)?prefix|allow_scripts)$/i;
    for (const name of Object.keys(process.env)) if (outerInstallVariable.test(name)) delete process.env[name];
    await ensureCommandLine();
  } else if (process.env._PACOTE_NO_PREPARE_) {
    unlinkTemporaryClone();
  }
} catch (error) {
  logMessage(error.message);
  process.exitCode = 1;
}
