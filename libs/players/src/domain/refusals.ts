export class NameTaken extends Error {
  readonly code = 'name-taken';

  constructor(name: string) {
    super(`The name "${name}" is taken. Choose another.`);
  }
}

export class ReferenceTaken extends Error {
  readonly code = 'reference-taken';

  constructor(reference: string) {
    super(`The reference "${reference}" is another player’s. Correct it, or remove theirs first.`);
  }
}

export class PlayerNotFound extends Error {
  readonly code = 'player-not-found';

  constructor(message = 'There is no player with that id or name. Check the spelling.') {
    super(message);
  }
}

export class TokenRevoked extends Error {
  readonly code = 'unauthenticated';
  override readonly message = 'That token has been revoked.';
}

export class TokenNotFound extends Error {
  readonly code = 'not-found';
  override readonly message = 'You have no token with that id. It may have ended already.';
}

export class AlreadyLinked extends Error {
  readonly code = 'already-linked';

  constructor(which: 'player' | 'identity') {
    super(
      which === 'player'
        ? 'This player is linked to another account at the provider. Unlink that first.'
        : 'That account at the provider is linked to a player already. Sign in again to play as them.',
    );
  }
}

export class NotLinked extends Error {
  readonly code = 'sign-in-failed';
  override readonly message = 'That account has just been unlinked from its player. Sign in again.';
}

export class CardNotKnown extends Error {
  readonly code = 'unauthenticated';

  constructor(part: 'code' | 'link') {
    super(
      part === 'code'
        ? 'That code is not known here. Check what you typed. If the code has been replaced, use the new one.'
        : 'That link is not known here. It may have been replaced by a newer card.',
    );
  }
}

export class LinkUsed extends Error {
  readonly code = 'unauthenticated';
  override readonly message =
    'That link has been used, and works only once. Type the code on the card instead.';
}

export class SharedDevice extends Error {
  readonly code = 'forbidden';

  constructor(act: string) {
    super(`You cannot ${act} on a shared device. Sign in on one of your own.`);
  }
}

export class OrganisersToken extends Error {
  readonly code = 'forbidden';
  override readonly message =
    'This sign-in comes from a token or a card that an organiser issued, so it cannot erase the player. Ask an admin.';
}

/** A decision knows no names, so whoever does says it again with them. */
export class AccountMerged extends Error {
  readonly code = 'player-merged';

  constructor(
    readonly playerId: string,
    sentence = 'That account has been merged into another.',
    readonly mergedInto?: string,
  ) {
    super(`${sentence} Use that account, or have an admin undo the merge.`);
  }
}

/** The same, for whoever comes with the closed account's token or card. */
export class OwnAccountMerged extends Error {
  readonly code = 'unauthenticated';

  constructor(
    sentence: string,
    readonly mergedInto: string,
  ) {
    super(`${sentence} Sign in to that account, or ask an organiser for its card.`);
  }
}

export class MergeIntoItself extends Error {
  readonly code = 'cannot-merge';
  override readonly message = 'An account cannot be merged into itself. Choose the person’s other account.';
}

export class MergeOfBotAndPerson extends Error {
  readonly code = 'cannot-merge';
  override readonly message =
    'One of these accounts is a bot’s, and the other a person’s. Their results are ranked apart, so they cannot be merged.';
}

export class StillPlaying extends Error {
  readonly code = 'cannot-merge';

  constructor(what: 'game' | 'tournament', id: string) {
    super(
      what === 'game'
        ? `This account has an unfinished game or an invitation (${id}). Merge it when that has ended.`
        : `This account is in a running tournament (${id}). Withdraw it, or merge it when that has ended.`,
    );
  }
}
