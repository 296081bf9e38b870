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

export class Suspended extends Error {
  readonly code = 'suspended';

  constructor(message = 'You are suspended. Ask an admin to reinstate you.') {
    super(message);
  }
}

export class Unauthenticated extends Error {
  readonly code = 'unauthenticated';
}

export class Forbidden extends Error {
  readonly code = 'forbidden';
}
