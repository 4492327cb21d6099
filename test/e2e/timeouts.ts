// Upper bounds that only a failing test reaches. They allow for a heavily loaded machine.
export const ACTION_TIMEOUT_MS = 120_000;
export const TEST_TIMEOUT_MS = 600_000;

/** For `expect.poll`, whose default timeout is one second. */
export const POLL_OPTIONS = { timeout: ACTION_TIMEOUT_MS };
