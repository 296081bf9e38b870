import type { ErrorCode, Problem } from '#contract';

/** The service answered, and the answer was no. `message` is its sentence. */
export class ProblemError extends Error {
  override readonly name = 'ProblemError';
  readonly code: ErrorCode;
  readonly status: number;

  constructor(
    readonly problem: Problem,
    readonly requestId: string | null,
  ) {
    super(problem.detail);
    this.code = problem.code;
    this.status = problem.status;
  }
}

/** No answer came from Fourfold, so a command may or may not have taken effect. */
export class ConnectionError extends Error {
  override readonly name = 'ConnectionError';
}

/** Whether `error` is a problem, with one of these codes if any are given. */
export function isProblem<Code extends ErrorCode>(
  error: unknown,
  ...codes: Code[]
): error is ProblemError & { code: Code } {
  return error instanceof ProblemError && (codes.length === 0 || (codes as ErrorCode[]).includes(error.code));
}
