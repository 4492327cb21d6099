// The messages between a process pool and its worker processes.
import { StoreError, translateSystemError, UserError, type StoreErrorKind } from '../errors.ts';

export type OnProgress = (done: number, total: number, detail?: unknown) => void;

/** Task functions by name. Inputs and outputs must survive structured cloning. */
export type TaskTable = Record<string, (input: never, onProgress: OnProgress) => Promise<unknown>>;

export interface TaskRequest {
  name: string;
  input: unknown;
}

export type TaskReply =
  | { progress: Parameters<OnProgress> }
  | { value: unknown }
  | { error: string; isUserError: boolean }
  | { storeErrorKind: StoreErrorKind };

/** Runs `request` in the current process, and sends its progress followed by its result or error. */
export async function executeTask(
  tasks: TaskTable,
  { name, input }: TaskRequest,
  send: (reply: TaskReply) => void,
): Promise<void> {
  try {
    send({ value: await tasks[name](input as never, (...progress) => send({ progress })) });
  } catch (cause) {
    const error = translateSystemError(cause);
    if (error instanceof StoreError) return send({ storeErrorKind: error.kind });
    send({ error: error instanceof Error ? error.message : String(error), isUserError: error instanceof UserError });
  }
}
