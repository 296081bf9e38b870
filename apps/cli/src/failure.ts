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

/** The system's refusal of a file as a `Failure`, and any other error as it is. */
export function fileFailure(action: string, error: unknown): Error {
  const { syscall, message } = error as NodeJS.ErrnoException;
  return syscall
    ? new Failure(`Cannot ${action}: ${message.replace(/^\w+: |, \w+( '.*)?$/g, '')}.`)
    : (error as Error);
}
