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

export class AmbiguousGame extends Error {
  readonly code = 'ambiguous-game';

  constructor(
    readonly gameId: string,
    /** The tournament's games that the record agrees with. */
    readonly alike: readonly string[],
  ) {
    const what =
      alike.length > 0
        ? 'this result of these two players, perhaps of that day'
        : 'a game of these two players, perhaps of that day, with another result or other moves';
    super(
      `A tournament already has ${what}: game ${gameId}. If this is another game, send recordAnyway: true.`,
    );
  }
}

export class RecordedByHand extends Error {
  readonly code = 'ambiguous-game';
  readonly gameId: string | undefined;

  constructor(readonly gameIds: readonly string[]) {
    const [games, which] = gameIds.length > 1 ? ['games that were', 'one'] : ['a game that was', 'it'];
    super(
      `These two players have ${games} recorded by hand: ${gameIds.join(', ')}. If ${which} is this game, void it, or it would count twice. If not, send recordAnyway: true.`,
    );
    this.gameId = gameIds[0];
  }
}
