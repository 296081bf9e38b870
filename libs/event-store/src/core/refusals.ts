import type { Appended } from './event-log.js';

/** A stream is no longer as a command saw it. */
export class WrongExpectedVersion extends Error {
  constructor(readonly stream: string) {
    super(`${stream} has moved on.`);
  }
}

/** A table would not take an inline row, as when a name is taken. */
export class RowRefused extends Error {
  constructor(readonly table: string) {
    super(`The table ${table} has refused a row.`);
  }
}

/** The log lacks one of a command's `requiredEvents`. */
export class MissingEvent extends Error {
  readonly code = 'unavailable';

  constructor(readonly stream: string) {
    super('The database has gone back to an earlier state. Try again in a moment.');
  }
}

export class IdempotencyKeyReused extends Error {
  readonly code = 'idempotency-key-reused';

  constructor() {
    super('You have used this Idempotency-Key for a different request. Send a new key with each command.');
  }
}

export function errorFor(refused: Exclude<Appended, { kind: 'stored' }>): Error {
  switch (refused.kind) {
    case 'missing-event':
      return new MissingEvent(refused.stream);
    case 'duplicate-key':
      return new IdempotencyKeyReused();
    case 'wrong-version':
      return new WrongExpectedVersion(refused.stream);
    case 'row-refused':
      return new RowRefused(refused.row);
  }
}

/** For a command that reads before it decides, or writes to a second stream: whoever loses a race looks again. */
export async function retryOnConflict<Result>(attempt: () => Promise<Result>): Promise<Result> {
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof WrongExpectedVersion)) throw error;
    }
  }
}
