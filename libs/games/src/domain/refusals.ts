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

const OVER = {
  finished: 'This game is over. Create a new one to play again.',
  cancelled: 'This game was cancelled. Create a new one to play.',
  'out-of-time': 'Time has run out in this game. Create a new one to play again.',
};

export class GameOver extends Error {
  readonly code = 'game-over';

  constructor(readonly reason: keyof typeof OVER) {
    super(OVER[reason]);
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

export class NoDrawOffer extends Error {
  readonly code = 'no-draw-offer';

  constructor() {
    super('Your opponent has no offer of a draw standing. You can make one.');
  }
}

export class DrawAlreadyOffered extends Error {
  readonly code = 'draw-already-offered';

  constructor() {
    super('You have offered a draw already. Wait for the next move.');
  }
}
