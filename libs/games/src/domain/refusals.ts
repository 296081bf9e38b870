import type { Color } from '#rules';

export class GameNotFound extends Error {
  readonly code = 'game-not-found';
  override readonly message = 'There is no game with that id. Check the id.';
}

export class NotAParticipant extends Error {
  readonly code = 'not-a-participant';
  override readonly message = 'You are not a player in this game. Only its players can do that.';
}

export class NotInvited extends Error {
  readonly code = 'not-invited';
  override readonly message = 'The second seat is reserved for another player. Join a different game.';
}

export class OwnGame extends Error {
  readonly code = 'own-game';
  override readonly message = 'You cannot play against yourself. Another player must take the second seat.';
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
  override readonly message = 'This game already has two players.';
}

const STARTED = {
  cancel: 'This game has started and cannot be cancelled.',
  abort: 'Both players have dropped a disc, so this game cannot be aborted.',
  'abort-paired': 'A game of a tournament cannot be aborted.',
};

export class GameStarted extends Error {
  readonly code = 'game-started';

  constructor(wish: keyof typeof STARTED) {
    super(`${STARTED[wish]} You can resign.`);
  }
}

export class GameNotStarted extends Error {
  readonly code = 'game-not-started';
  override readonly message = 'This game has not started. Wait for a second player to join.';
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
  override readonly message = 'This game has no result. Only a won or drawn game has one.';
}

export class GameNotRecorded extends Error {
  readonly code = 'game-not-recorded';
  override readonly message =
    'This game was played here, so it cannot be corrected. You can void its result.';
}

export class GameInTournament extends Error {
  readonly code = 'game-in-tournament';
  override readonly message =
    'This game is a result of a tournament. Set its pairing’s result again, and the game is corrected with it.';
}

export class GameVoided extends Error {
  readonly code = 'game-voided';
  override readonly message = 'This game is voided. If it should count, restore it, and then correct it.';
}

export class GameCorrected extends Error {
  readonly code = 'game-corrected';

  constructor(correctedBy: string) {
    super(
      `This game has been corrected, and game ${correctedBy} has taken its place. Correct that one instead.`,
    );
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
  override readonly message = 'Your opponent has no offer of a draw standing. You can make one.';
}

export class DrawAlreadyOffered extends Error {
  readonly code = 'draw-already-offered';
  override readonly message = 'You have offered a draw already. Wait for the next move.';
}

export class RematchDeclined extends Error {
  readonly code = 'rematch-declined';
  override readonly message = 'A rematch of this game has been declined three times. Create a new game.';
}

export class TooManyGames extends Error {
  readonly code = 'too-many-games';

  constructor(limit: number) {
    super(
      `You have ${limit.toLocaleString('en')} unfinished games. Finish, resign or cancel one before you begin another.`,
    );
  }
}
