// Everything that a command prints passes through here, so no name can send control codes to the terminal.
import { Console } from 'node:console';
import { fstatSync, writeFileSync } from 'node:fs';
import { Writable } from 'node:stream';
import { removeControlCharacters } from '../domain/text/control-characters.ts';
import { describeErrorCode, UserError } from '../errors.ts';

async function writeStandardOutput(text: string): Promise<void> {
  const { stdout } = process;
  // For a file, `stdout.write` treats a short write on a full disk as success.
  if (fstatSync(stdout.fd).isFile()) return writeFileSync(stdout.fd, text);
  await new Promise<void>((resolve, reject) => stdout.write(text, (error) => (error ? reject(error) : resolve())));
}

/** The first failure of standard output. */
let outputError: NodeJS.ErrnoException | undefined;
let pendingWrites: Promise<void> = Promise.resolve();

function enqueueWrite(text: string): void {
  pendingWrites = pendingWrites
    .then(() => (text === '' || outputError ? undefined : writeStandardOutput(removeControlCharacters(text))))
    .catch((error: NodeJS.ErrnoException) => void (outputError = error));
}

/** Rejects unless everything printed has been written, or its consumer, such as `head`, has closed the pipe. */
export async function flushOutput(): Promise<void> {
  await pendingWrites;
  if (outputError && outputError.code !== 'EPIPE')
    throw new UserError(`The result could not be written in full: ${describeErrorCode(outputError.code ?? '')}.`);
}

export function printResult(text: string): Promise<void> {
  enqueueWrite(text);
  return flushOutput();
}

const createSink = (write: (text: string) => void): Writable =>
  new Writable({
    decodeStrings: false,
    write(text: string, _encoding, callback) {
      write(text);
      callback();
    },
  });

/** Routes `console` through the same filter. `flushOutput` reports the failures that `console.log` ignores. */
export function redirectConsole(): void {
  // A write's callback receives the errors of standard output, and those of standard error cannot be reported.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => undefined);
  globalThis.console = new Console({
    stdout: createSink(enqueueWrite),
    stderr: createSink((text) => process.stderr.write(removeControlCharacters(text))),
  });
}
