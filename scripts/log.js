/** Writes to stderr, because stdout is reserved for the user's command. */
export const logMessage = (message) => process.stderr.write(`${message}\n`);
