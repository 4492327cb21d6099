/** An error whose message is written for a teacher. */
export class DisplayableError extends Error {}

const FAULT_MESSAGE = 'Second Reader could not finish that, through a fault of its own. Your earlier work is safe.';

/** The message that a teacher sees for `error`. That of a programming error is only logged. */
export function describeError(error: unknown): string {
  if (error instanceof DisplayableError) return error.message;
  console.error(error);
  return FAULT_MESSAGE;
}
