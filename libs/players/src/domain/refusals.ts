export class NameTaken extends Error {
  readonly code = 'name-taken';

  constructor(name: string) {
    super(`The name "${name}" is taken. Choose another.`);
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
