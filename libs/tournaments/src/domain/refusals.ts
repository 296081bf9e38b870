import type { FieldError } from '#contract';
import type { Pairing, Tournament } from './tournament.js';

export class TournamentNotFound extends Error {
  readonly code = 'tournament-not-found';
  override readonly message = 'There is no tournament with that id. GET /v1/tournaments lists them.';
}

export class PairingNotFound extends Error {
  readonly code = 'not-found';
  override readonly message = 'This tournament has no pairing with that id.';
}

export class NotInvited extends Error {
  readonly code = 'not-invited';
  override readonly message = 'Only an organiser can enter you in this tournament.';
}

export class TournamentNotStarted extends Error {
  readonly code = 'tournament-not-started';
  override readonly message = 'This tournament has not started.';
}

export class TournamentStarted extends Error {
  readonly code = 'tournament-started';

  constructor(consequence: string) {
    super(`This tournament has started. ${consequence}`);
  }
}

export class TournamentOver extends Error {
  readonly code = 'tournament-over';
  override readonly message = 'This tournament is finished or cancelled.';
}

export class TournamentFull extends Error {
  readonly code = 'tournament-full';

  constructor(limit: number) {
    super(`This tournament can have at most ${limit.toLocaleString('en')} players.`);
  }
}

export class TooFewPlayers extends Error {
  readonly code = 'too-few-players';
  override readonly message = 'A tournament needs at least two players.';
}

export class RoundNotFinished extends Error {
  readonly code = 'round-not-finished';

  constructor(message = 'A pairing of this round has no result yet. Wait for it, or set one.') {
    super(message);
  }
}

export class RoundPlayed extends Error {
  readonly code = 'round-played';
  override readonly message = 'The last round has a played result, so it cannot be taken back.';
}

export class LaterRoundsPlayed extends Error {
  readonly code = 'later-rounds-played';
  override readonly message = 'This changes who goes on, and would undo results of later rounds.';

  constructor(
    readonly tournament: Tournament,
    readonly played: readonly Pairing[],
  ) {
    super();
  }
}

export class KnockoutNeedsFinal extends Error {
  readonly code = 'knockout-needs-final';
  override readonly message =
    'A knockout ends with its final. Set the results that are missing, or cancel it.';
}

export class InvalidField extends Error {
  readonly code = 'invalid-request';
  readonly errors: FieldError[];

  constructor(field: string, complaint: string) {
    super(`${field} ${complaint}.`);
    this.errors = [{ field, message: this.message }];
  }
}
