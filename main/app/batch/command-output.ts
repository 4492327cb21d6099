import { readFileSync } from 'node:fs';
import { describeError } from '../../errors.ts';
import { FileTransaction, isStream, type FileData } from '../../system/file-transaction.ts';
import { recordOutputs } from '../../system/output-log.ts';
import {
  checkOutputPaths,
  checkReplaceable,
  createDuplicateOutputError,
  getRealPath,
  type OutputPolicy,
} from '../export/output-paths.ts';
import type { FileWriter, SaveTarget } from '../save-file.ts';
import type { BatchListener } from './session.ts';

export interface OutputPlan extends OutputPolicy {
  /** The output files whose paths are known before the command runs. */
  filePaths: (string | undefined)[];
  /** An output directory, which is created if it is missing. */
  directory?: string;
}

/** A command's results, held in memory until all of them are ready. */
export interface CommandOutput {
  addFile: FileWriter;
  /** A target that passes its content to `addFile`. */
  createTarget(path: string): SaveTarget;
  /** Appends `text` to the standard output. */
  print(text: string): void;
}

/** Runs `body`, and stores its changes only if it resolves. */
export type RunTransaction = (body: () => Promise<void>) => Promise<void>;

/** Without a record the files are still complete, so a failure is only a warning. */
function tryRecordOutputs(outputs: FileData[], listener: BatchListener): void {
  try {
    if (outputs.length > 0) recordOutputs(outputs);
  } catch (error) {
    listener.onWarning(`${describeError(error)} Running this command again will need --overwrite.`);
  }
}

/** Throws if `plan` cannot be carried out. */
export function checkOutputPlan(plan: OutputPlan): void {
  const filePaths = plan.filePaths.filter((path) => path !== undefined);
  checkOutputPaths(filePaths, plan.directory, plan);
}

/**
 * Runs `produce` and writes its results inside `runTransaction`. If any step fails, including the transaction's commit,
 * every file is left as it was.
 */
export async function withCommandOutput(
  plan: OutputPlan,
  listener: BatchListener,
  produce: (output: CommandOutput) => Promise<void>,
  runTransaction: RunTransaction = (body) => body(),
): Promise<void> {
  const files = new Map<string, { path: string; data: FileData }>();
  let printedText = '';
  const addFile: FileWriter = async (path, data) => {
    const key = getRealPath(path).toLowerCase();
    if (files.has(key)) throw createDuplicateOutputError(path);
    files.set(key, { path, data });
  };
  const fileTransaction = new FileTransaction();
  try {
    await runTransaction(async () => {
      await produce({
        addFile,
        createTarget: (path) => Object.assign(async () => path, { writeFile: addFile }),
        print: (text) => void (printedText += text),
      });
      // A write to a stream cannot be undone, so streams are last.
      const orderedFiles = [...files.values()].sort((a, b) => Number(isStream(a.path)) - Number(isStream(b.path)));
      // The teacher may have edited a file while the command ran.
      for (const { path } of orderedFiles) checkReplaceable(path, plan);
      if (plan.directory) fileTransaction.createDirectory(plan.directory);
      for (const { path, data } of orderedFiles) fileTransaction.writeFile(path, data);
      await listener.printResult(printedText);
    });
  } catch (error) {
    fileTransaction.rollBack();
    throw error;
  }
  fileTransaction.commit();
  const outputs = [...files.values()].map(({ data }) => data);
  tryRecordOutputs(outputs, listener);
}

/** For a file that `write` replaces atomically by itself. */
export async function withOutputFile(
  path: string,
  overwrite: boolean | undefined,
  listener: BatchListener,
  write: () => Promise<unknown>,
): Promise<void> {
  checkOutputPlan({ filePaths: [path], inputPaths: [], overwrite });
  await write();
  tryRecordOutputs([readFileSync(path)], listener);
}
