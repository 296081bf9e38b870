import type { FieldError } from '#contract';

export class InvalidRequest extends Error {
  readonly code = 'invalid-request';

  constructor(readonly errors: readonly FieldError[]) {
    super(errors.map(({ message }) => message).join(' '));
  }

  /** `complaint` completes a sentence that begins with the field's name. */
  static of(field: string, complaint: string): InvalidRequest {
    return new InvalidRequest([{ field, message: `${field} ${complaint}.` }]);
  }
}
