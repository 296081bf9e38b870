import type { ErrorCode } from '#contract';

/** How the OpenAPI document explains each code. */
export const MEANINGS: Readonly<Record<ErrorCode, string>> = {
  'invalid-request': 'a field or parameter is missing, unknown or of the wrong kind; see `errors`',
  unauthenticated: 'the token is missing or unknown',
  forbidden: 'the token is of the wrong kind for this route, or registration is closed',
  'not-a-participant': 'the caller has no seat in this game',
  'not-invited': 'the seat is reserved for somebody else',
  suspended: 'an admin has suspended the caller, or the invited player',
  'game-not-found': 'no game has this id',
  'player-not-found': 'no player has this id or name',
  'not-found': 'there is no such thing',
  'name-taken': 'another player has this name, or one that reads the same',
  'own-game': 'the caller would take both seats',
  'game-full': 'both seats are taken',
  'game-started': 'only a waiting game can be cancelled',
  'game-not-started': 'nobody has joined yet',
  'game-over': 'the game is finished or cancelled, or its time has run out',
  'game-not-finished': 'the game has not been won or drawn',
  'not-your-turn': 'the other player is to move',
  'column-full': 'the column has no free cell',
  'no-draw-offer': 'the opponent has no offer standing',
  'draw-already-offered': 'the caller’s offer stands, or was declined since the last move',
  'version-conflict': 'the game is not at `expectedVersion`; see `currentVersion`',
  'too-large': 'the body is over 16 KiB',
  'column-out-of-range': 'the column is off the board',
  'invalid-board': 'the sides or the length of line are not playable',
  'idempotency-key-reused': 'the caller has used this key for a different request',
  'rate-limited': 'too many requests; wait for `Retry-After` seconds',
  internal: 'a fault in the service; retry with the same key',
  unavailable:
    'the database cannot be reached, or the node is full; retry with the same key after `Retry-After` seconds',
};
