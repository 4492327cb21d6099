// The IPC contract. The renderer's call types derive from `METHODS`, so a new method needs at most an undo label.
import type { z } from 'zod';
import type { Alert, AppServices } from '../app/application.ts';
import type { ScoringEvent } from '../app/scoring/scheduler.ts';
import type { ImportPreview } from '../domain/submissions/preview.ts';
import { parseInput } from '../domain/text/validation.ts';
import { describeError, isAbortError, isStoreError, UserError } from '../errors.ts';
import { agreementMethods } from './agreement-methods.ts';
import { answerMethods } from './answer-methods.ts';
import { assignmentMethods } from './assignment-methods.ts';
import { checkMethods } from './check-methods.ts';
import { exportMethods } from './export-methods.ts';
import { feedbackMethods } from './feedback-methods.ts';
import { historyMethods } from './history-methods.ts';
import { importMethods } from './import-methods.ts';
import { insightMethods } from './insight-methods.ts';
import { markingMethods } from './marking-methods.ts';
import { pageMethods } from './page-methods.ts';
import type { Method } from './method.ts';
import { rosterMethods } from './roster-methods.ts';
import { scoringMethods } from './scoring-methods.ts';
import { studentMethods } from './student-methods.ts';
import { trainingMethods } from './training-methods.ts';
import { describeStep, UNDO_LABELS, type UndoLabel } from './undo-labels.ts';
import { workspaceMethods } from './workspace-methods.ts';
import { yearMethods } from './year-methods.ts';

const METHODS = {
  ...assignmentMethods,
  ...markingMethods,
  ...pageMethods,
  ...answerMethods,
  ...checkMethods,
  ...importMethods,
  ...exportMethods,
  ...agreementMethods,
  ...feedbackMethods,
  ...historyMethods,
  ...insightMethods,
  ...rosterMethods,
  ...scoringMethods,
  ...studentMethods,
  ...trainingMethods,
  ...workspaceMethods,
  ...yearMethods,
};

export type MethodName = keyof typeof METHODS;
export type MethodInput<Name extends MethodName> = z.input<(typeof METHODS)[Name]['input']>;
export type MethodOutput<Name extends MethodName> = Awaited<ReturnType<(typeof METHODS)[Name]['run']>>;

/** `isUndoable` is set if the call added to the undo history. */
export type IpcResult<Value = unknown> = { isUndoable?: boolean } & (
  { value: Value } | { error: { code: 'invalid' | 'cancelled' | 'damaged' | 'internal'; message: string } }
);

/** The commands that the menu bar sends to the renderer. */
export type MenuCommand = 'new' | 'home' | 'find' | 'names' | 'data' | 'trash' | 'undo' | 'redo';

/** The API that the preload script exposes to the renderer. */
export interface Bridge {
  call(name: MethodName, input: unknown): Promise<IpcResult>;
  /** Previews files that the user dropped on the window. */
  drop(assignmentId: number, files: File[]): Promise<IpcResult<ImportPreview>>;
  onEvent(listener: (event: ScoringEvent) => void): () => void;
  onAlert(listener: (alert: Alert) => void): () => void;
  onCommand(listener: (command: MenuCommand) => void): () => void;
}

/** Runs `operation`, and wraps its value or error in an `IpcResult`. */
export async function toIpcResult<Value>(operation: () => Value | Promise<Value>): Promise<IpcResult<Value>> {
  try {
    return { value: await operation() };
  } catch (error) {
    if (isStoreError(error, 'damaged')) return { error: { code: 'damaged', message: (error as Error).message } };
    const code = error instanceof UserError ? 'invalid' : isAbortError(error) ? 'cancelled' : 'internal';
    if (code === 'internal') console.error(error);
    return { error: { code, message: code === 'cancelled' ? (error as Error).message : describeError(error) } };
  }
}

/** Fails to compile if a label names no method, or does not accept its method's input. */
const METHOD_LABELS: {
  [Name in keyof typeof UNDO_LABELS]: UndoLabel<z.output<(typeof METHODS)[Name]['input']>>;
} = UNDO_LABELS;

export async function dispatchCall(services: AppServices, name: string, input: unknown): Promise<IpcResult> {
  let isUndoable = false;
  const result = await toIpcResult(() => {
    if (!Object.hasOwn(METHODS, name)) throw new UserError(`There is no method "${name}".`);
    const method = METHODS[name as MethodName] as Method;
    const parsedInput = parseInput(method.input, input);
    const label = (METHOD_LABELS as Partial<Record<string, UndoLabel<unknown>>>)[name];
    if (!label) return method.run(services, parsedInput);
    const store = services.history.beginStep(describeStep(label, parsedInput), () => (isUndoable = true));
    return method.run({ ...services, store }, parsedInput);
  });
  return isUndoable ? { ...result, isUndoable } : result;
}
