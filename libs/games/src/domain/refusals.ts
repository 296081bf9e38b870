import type { Color } from '#rules';

export class GameNotFound extends Error {
  readonly code = 'game-not-found';

  constructor() {
    super('There is no game with that id. Check the id.');
  }
}

export class NotAParticipant extends Error {
  readonly code = 'not-a-participant';

  constructor() {
    super('You are not a player in this game. Only its players can do that.');
  }
}

export class NotInvited extends Error {
  readonly code = 'not-invited';

  constructor() {
    super('The second seat is reserved for another player. Join a different game.');
  }
}

export class OwnGame extends Error {
  readonly code = 'own-game';

  constructor() {
    super('You cannot play against yourself. Another player must take the second seat.');
  }
}

export class VersionConflict extends Error {
  readonly code = 'version-conflict';

  constructor(
    readonly expectedVersion: number,
    readonly currentVersion: number,
  ) {
    super(`The game is at version ${currentVersion}, not ${expectedVersion}. Read it again before you act.`);
  }
}

export class GameFull extends Error {
  readonly code = 'game-full';

  constructor() {
    super('This game already has two players.');
  }
}

export class GameStarted extends Error {
  readonly code = 'game-started';

  constructor() {
    super('This game has started and cannot be cancelled. You can resign.');
  }
}

export class GameNotStarted extends Error {
  readonly code = 'game-not-started';

  constructor() {
    super('This game has not started. Wait for a second player to join.');
  }
}

export class GameOver extends Error {
  readonly code = 'game-over';

  constructor(readonly status: 'finished' | 'cancelled') {
    super(
      status === 'finished'
        ? 'This game is over. Create a new one to play again.'
        : 'This game was cancelled. Create a new one to play.',
    );
  }
}

export class GameNotFinished extends Error {
  readonly code = 'game-not-finished';

  constructor() {
    super('This game has no result. Only a won or drawn game has one.');
  }
}

export class NotYourTurn extends Error {
  readonly code = 'not-your-turn';

  constructor(readonly turn: Color) {
    super(`It is not your turn. Wait for ${turn} to move.`);
  }
}
