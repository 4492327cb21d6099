import path from 'node:path';

export const ROOT = path.resolve(import.meta.dirname, '..');
/** True if npm has installed the project as a package, and false in a checkout. */
export const IS_INSTALLED = path.basename(path.dirname(ROOT)) === 'node_modules';
export const resolveRootPath = (...segments) => path.join(ROOT, ...segments);
