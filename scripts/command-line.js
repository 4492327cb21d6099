import { ensureBuild } from './build.js';
import { ROOT } from './project.js';
import { ensureOnnxRuntime, ensureToolchain } from './setup.js';

/** Resolves to the path of the Node that runs the command line. Writes nothing if preinstall.js has already run it. */
export async function ensureCommandLine() {
  try {
    const node = await ensureToolchain();
    await ensureBuild(node, ['main']);
    await ensureOnnxRuntime(node);
    return node;
  } catch (error) {
    if (!['EACCES', 'EPERM', 'EROFS'].includes(error.code)) throw error;
    throw new Error(
      `Second Reader has not been set up for Node ${process.version}, and you cannot write to ${ROOT}.\n` +
        'Run second-reader --version once as the user who installed it, for instance with sudo.',
      { cause: error },
    );
  }
}
