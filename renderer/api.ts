import type { IpcResult, Bridge, MethodInput, MethodName, MethodOutput } from '../main/api/api.ts';
import type { ImportPreview } from '../main/domain/submissions/preview.ts';
import { workspaceError } from './data/workspace-error.svelte.ts';
import { DisplayableError } from './errors.ts';
import { dismissHistoryNotice } from './notice.svelte.ts';

const bridge = (window as unknown as { secondReader: Bridge }).secondReader;

export class CallError extends DisplayableError {
  readonly isCancelled: boolean;

  constructor(message: string, isCancelled: boolean) {
    super(message);
    this.isCancelled = isCancelled;
  }
}

function unwrapResult<Value>(result: IpcResult<Value>): Value {
  if (result.isUndoable) dismissHistoryNotice();
  if ('value' in result) return result.value;
  const { code, message } = result.error;
  if (code === 'damaged') workspaceError.isDetected = true;
  throw new CallError(message, code === 'cancelled');
}

type Arguments<Name extends MethodName> = undefined extends MethodInput<Name> ? [] : [input: MethodInput<Name>];

/** Methods that are not idempotent. A second activation before the reply shares the first one's request. */
const SINGLE_FLIGHT_METHODS: MethodName[] = [
  'createAssignment',
  'createFinal',
  'redirectImportToFinal',
  'startNewYear',
  'confirmImport',
  'addComment',
  'restoreFromTrash',
];
const pendingRequests = new Map<string, Promise<IpcResult>>();

function sendRequest(name: MethodName, input: unknown): Promise<IpcResult> {
  if (!SINGLE_FLIGHT_METHODS.includes(name)) return bridge.call(name, input);
  const key = JSON.stringify([name, input]);
  if (!pendingRequests.has(key))
    pendingRequests.set(
      key,
      bridge.call(name, input).finally(() => pendingRequests.delete(key)),
    );
  return pendingRequests.get(key)!;
}

/** Invokes an API method over IPC. `App` shows an unhandled rejection as a notice. */
export async function callApi<Name extends MethodName>(
  name: Name,
  ...[input]: Arguments<Name>
): Promise<MethodOutput<Name>> {
  // Svelte's state proxies are not structured-cloneable.
  const plainInput: unknown = input === undefined ? undefined : JSON.parse(JSON.stringify(input));
  return unwrapResult(await sendRequest(name, plainInput)) as MethodOutput<Name>;
}

export async function previewDroppedFiles(assignmentId: number, files: File[]): Promise<ImportPreview> {
  return unwrapResult(await bridge.drop(assignmentId, files));
}

export const { onEvent, onAlert, onCommand } = bridge;
