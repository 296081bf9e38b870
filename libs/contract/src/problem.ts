import type { SignInStart } from './access.js';
import type { Id, Integer } from './scalars.js';
import type { Pairing } from './tournament.js';

/** Every error code, with its HTTP status and its meaning. */
export const ERRORS = {
  'invalid-request': [400, 'a field or parameter is missing, unknown or of the wrong kind; see `errors`'],
  'sign-in-failed': [400, 'the provider’s answer or the ticket is refused; sign in again'],
  unauthenticated: [401, 'the token is missing, unknown or revoked'],
  forbidden: [403, 'the token is of the wrong kind or role for this route, or the club keeps this to admins'],
  'not-a-participant': [403, 'the caller has no seat in this game'],
  'not-invited': [403, 'the seat is reserved for somebody else, or only an organiser can enter the caller'],
  suspended: [403, 'an admin has suspended the caller, or the invited player'],
  'game-not-found': [404, 'no game has this id'],
  'player-not-found': [404, 'no player has this id or name'],
  'season-not-found': [404, 'no season has this id, or it is deleted'],
  'group-not-found': [404, 'no group has this id, or it is deleted'],
  'key-not-found': [404, 'no key has this id'],
  'tournament-not-found': [404, 'no tournament has this id'],
  'webhook-not-found': [404, 'no webhook has this id, or it is deleted'],
  'no-signing-key': [404, 'the server has no key with which to sign checkpoints'],
  'not-found': [
    404,
    'there is no such route, method, projection, pairing, note or token, or no provider to sign in with',
  ],
  'request-timeout': [408, 'the request did not arrive whole within 10 seconds'],
  'name-taken': [409, 'another player, or another group, has this name, or one that reads the same'],
  'reference-taken': [409, 'another player has this reference'],
  'already-linked': [409, 'the player, or the account at the provider, is linked to another'],
  'player-merged': [409, 'the account is closed, since it has been merged into another'],
  'cannot-merge': [
    409,
    'the two accounts are one, or the first has an unfinished game or a running tournament, or only one is a bot’s',
  ],
  'own-game': [409, 'the caller would take both seats'],
  'game-full': [409, 'both seats are taken'],
  'game-started': [
    409,
    'only a waiting game can be cancelled, and none aborted in a tournament, or once both players have moved',
  ],
  'game-not-started': [409, 'nobody has joined yet'],
  'game-over': [409, 'the game is finished or cancelled, or its time has run out'],
  'game-not-finished': [409, 'the game has not been won or drawn'],
  'game-not-recorded': [409, 'only a recorded game can be corrected, and this one was played here'],
  'game-in-tournament': [409, 'a tournament’s game is corrected by setting its pairing’s result'],
  'game-voided': [409, 'a voided game must be restored before it is corrected'],
  'game-corrected': [409, 'a correction has taken the game’s place'],
  'ambiguous-game': [
    409,
    'the game may count twice, from a tournament and by hand; see `gameId`, and send `recordAnyway` if this is another',
  ],
  'not-your-turn': [409, 'the other player is to move'],
  'column-full': [409, 'the column has no free cell'],
  'no-draw-offer': [409, 'the opponent has no offer standing'],
  'draw-already-offered': [409, 'the caller’s offer stands, or was declined since the last move'],
  'too-many-games': [
    409,
    'the caller has 2,000 unfinished games, not counting tournaments or invitations to them',
  ],
  'rematch-declined': [409, 'a rematch of this game has been declined three times'],
  'tournament-not-started': [409, 'the tournament is still open'],
  'tournament-started': [409, 'the tournament has started, and it is too late for this entry or setting'],
  'tournament-over': [409, 'the tournament is finished or cancelled'],
  'tournament-full': [409, 'it would have over 1,000 players, or 64 in a round robin'],
  'too-few-players': [409, 'a tournament needs two players to start'],
  'round-not-finished': [409, 'a pairing of the last round has no result, or no round is complete'],
  'round-played': [409, 'the last round has a played result, and cannot be taken back'],
  'later-rounds-played': [
    409,
    'the correction would undo played results, and needs `cascade`; see `pairings`',
  ],
  'knockout-needs-final': [409, 'a knockout cannot be finished early'],
  'too-many-webhooks': [409, 'there are 50 webhooks'],
  'group-full': [409, 'the group would have over 5,000 members'],
  'version-conflict': [409, 'the game is not at `expectedVersion`; see `currentVersion`'],
  'too-large': [413, 'the body or the headers are over 16 KiB, or a batch’s body is over 256'],
  'column-out-of-range': [422, 'the column is off the board'],
  'invalid-board': [422, 'the sides or the length of line are not playable'],
  'proof-too-large': [422, 'the game has over 5,000 events'],
  'idempotency-key-reused': [422, 'the caller has used this key for a different request'],
  'provider-unavailable': [424, 'the sign-in provider does not answer, or does not work with this server'],
  'rate-limited': [
    429,
    'the caller has sent too many requests, or has too many waiting; wait for `Retry-After` seconds',
  ],
  'backup-failed': [424, 'the store is damaged, or the folder for backups cannot be written'],
  internal: [500, 'a fault in the service, or a damaged database; retry with the same key'],
  unavailable: [
    503,
    'the database cannot be reached, or the node is full or stopping; retry with the same key after `Retry-After` seconds',
  ],
} as const;

export type ErrorCode = keyof typeof ERRORS;

export const ERROR_STATUS = Object.fromEntries(
  Object.entries(ERRORS).map(([code, [status]]) => [code, status]),
) as Readonly<Record<ErrorCode, number>>;

export interface FieldError {
  field: string;
  /** What fits, in a sentence. */
  message: string;
}

/** RFC 9457 problem details. */
export interface Problem {
  /** @format uri */
  type: string;
  title: string;
  status: Integer;
  /** Stable. @open */
  code: ErrorCode;
  /** What to do, for a person. Its wording may change. */
  detail: string;
  /** With `invalid-request`, ten at most, and with `name-taken` for a batch. */
  errors?: readonly FieldError[];
  /** With `player-merged`, and with `unauthenticated` for a merged account's token or card: the account to use. */
  mergedInto?: Id;
  /** With `ambiguous-game`: the recorded game that is most like the new one. */
  gameId?: Id;
  /** With `ambiguous-game` for a pairing's result: its players' games that were recorded by hand, the most alike first, ten at most. */
  gameIds?: readonly Id[];
  /** With `later-rounds-played`: those whose results would be undone. */
  pairings?: readonly Pairing[];
  /** With `version-conflict`. */
  currentVersion?: Integer;
  /** With `sign-in-failed`, if a new start is the remedy: follow it without asking. A restart is never given another. */
  restart?: SignInStart;
}
