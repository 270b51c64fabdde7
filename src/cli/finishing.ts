/** A study prints its result before its last files are written, so a failure to print must then wait for them. */
export const finishing = { hasFilesToWrite: false };
