import type { ErrorCode, FieldError } from '#contract';

/** A refusal of a live game, in words that fit a whole record. */
export class RefusedRecord extends Error {
  constructor(
    readonly code: ErrorCode,
    message: string,
  ) {
    super(message);
  }
}

export class InvalidRecord extends Error {
  readonly code = 'invalid-request';
  readonly errors: FieldError[];

  constructor(field: string, complaint: string) {
    super(`${field} ${complaint}.`);
    this.errors = [{ field, message: this.message }];
  }
}
