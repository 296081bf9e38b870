/** Ends a command with its message and exit code 1. */
export class Failure extends Error {}
