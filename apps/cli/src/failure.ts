export const EXIT = { done: 0, refused: 1, wrongUsage: 2, interrupted: 130 };

/** Ends a command with its message, and no stack. */
export class Failure extends Error {
  constructor(
    message: string,
    readonly exitCode = EXIT.refused,
  ) {
    super(message);
  }
}
