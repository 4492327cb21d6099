import { chmodSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { beforeEach, expect, test, vi } from 'vitest';
import { replaceFile } from '../../../main/system/atomic-write.ts';
import { toSafeFileName } from '../../../main/system/file-names.ts';
import { FileTransaction } from '../../../main/system/file-transaction.ts';
import { createTempDirectory } from '../../fixtures/temp-files.ts';

/** The codes with which the next renames fail, as they do on Windows while another program has the file open. */
const pendingErrorCodes = await vi.hoisted(async () => {
  const { default: fs } = await import('node:fs');
  const { rename, renameSync } = fs;
  const codes = [];
  const createError = () => Object.assign(new Error('The rename failed.'), { code: codes.shift() });
  fs.rename = (from, to, callback) => (codes.length > 0 ? callback(createError()) : rename(from, to, callback));
  fs.renameSync = (from, to) => {
    if (codes.length > 0) throw createError();
    renameSync(from, to);
  };
  return codes;
});
beforeEach(() => void pendingErrorCodes.splice(0));

const WRITERS = {
  replaceFile: (path) => replaceFile(path, (temporaryPath) => writeFile(temporaryPath, 'new')),
  async FileTransaction(path) {
    const transaction = new FileTransaction();
    try {
      transaction.writeFile(path, 'new');
      transaction.commit();
    } finally {
      transaction.rollBack();
    }
  },
};

test.for(Object.keys(WRITERS))('%s retries the rename of a file that another program has open', async (name) => {
  const directory = createTempDirectory({ 'grades.csv': 'old' });
  pendingErrorCodes.push('EPERM', 'EBUSY', 'EACCES');
  await WRITERS[name](join(directory, 'grades.csv'));
  expect(pendingErrorCodes).toEqual([]);
  expect([readdirSync(directory), readFileSync(join(directory, 'grades.csv'), 'utf8')]).toEqual([
    ['grades.csv'],
    'new',
  ]);
});

test.for(Object.keys(WRITERS))('%s leaves only the old file after any other error', async (name) => {
  const directory = createTempDirectory({ 'grades.csv': 'old' });
  pendingErrorCodes.push('EIO');
  await expect(WRITERS[name](join(directory, 'grades.csv'))).rejects.toThrow();
  expect([readdirSync(directory), readFileSync(join(directory, 'grades.csv'), 'utf8')]).toEqual([
    ['grades.csv'],
    'old',
  ]);
});

test.skipIf(process.platform === 'win32')('replaceFile follows a symbolic link and keeps the mode', async () => {
  const directory = createTempDirectory({ 'grades.csv': 'old' });
  const [path, linkPath] = ['grades.csv', 'link.csv'].map((name) => join(directory, name));
  chmodSync(path, 0o660);
  symlinkSync(path, linkPath);
  await WRITERS.replaceFile(linkPath);
  expect([readFileSync(path, 'utf8'), statSync(path).mode & 0o777]).toEqual(['new', 0o660]);
});

test('a file is never given the name of a Windows device', () => {
  const names = ['Con.csv', 'aux .docx', 'COM1', 'Con Murphy.docx', 'Conor.docx'];
  expect(names.map(toSafeFileName)).toEqual(['Con_.csv', 'aux_ .docx', 'COM1_', 'Con Murphy.docx', 'Conor.docx']);
});
