/** An event without which a command must not be stored. A failover or a restore can lose one that a node has seen. */
export interface EventRef {
  readonly stream: string;
  readonly version: number;
  /** It tells the event from another that has taken its place. */
  readonly at?: string;
}

export interface PlayerPrincipal {
  readonly kind: 'player';
  readonly playerId: string;
  readonly isSuspended?: boolean;
  /** Their account is closed, so their token lets nobody in. */
  readonly isMerged?: boolean;
  /** The version of their account at which they proved who they are. */
  readonly accountVersion?: number;
  /** The token by which they did, unless that was their main one. */
  readonly tokenId?: number;
  /** That token is on a device which others use. */
  readonly isShared?: boolean;
  readonly registration?: EventRef;
}

export interface AdminPrincipal {
  readonly kind: 'admin';
  /** With none, they hold the root token. */
  readonly keyId?: string;
  readonly registration?: EventRef;
}

/** Who acts. */
export type Principal =
  PlayerPrincipal | AdminPrincipal | { readonly kind: 'system'; readonly registration?: undefined };

/** Who asks for a command, and by which request. */
export interface Caller<Who extends Principal = Principal> {
  readonly by: Who;
  /** A UUID that no other command has: a retry finds the first attempt's events by it. */
  readonly requestId: string;
  readonly idempotencyKey?: string;
  /** Whose key it is, if not theirs alone. */
  readonly keyOwner?: Principal;
  /** Beside its own streams, and the registration of whoever asks. */
  readonly requiredEvents?: readonly EventRef[];
  /** What they wrote with it, such as a name or a note. It is kept beside the command's first event, and can be erased. */
  readonly text?: string;
  /** The command is decided at once, but stored only after this has succeeded. */
  readonly notBefore?: Promise<unknown>;
}

export const ADMIN: AdminPrincipal = { kind: 'admin' };
export const SYSTEM: Principal = { kind: 'system' };

export function asPlayer(playerId: string): PlayerPrincipal {
  return { kind: 'player', playerId };
}

const BY_KEY = 'admin:';

/** As the log stores it. */
export function actorOf(principal: Principal): string {
  if (principal.kind === 'player') return principal.playerId;
  return principal.kind === 'admin' && principal.keyId ? BY_KEY + principal.keyId : principal.kind;
}

export function principalOf(actor: string): Principal {
  if (actor.startsWith(BY_KEY)) return { kind: 'admin', keyId: actor.slice(BY_KEY.length) };
  return actor === 'admin' || actor === 'system' ? { kind: actor } : asPlayer(actor);
}

export class UnknownPlayer extends Error {
  readonly code = 'unauthenticated';
  override readonly message =
    'That token is not known here any more: the database has gone back to before it was made. Register again.';
}

export class Suspended extends Error {
  readonly code = 'suspended';

  constructor(message = 'You are suspended. Ask an admin to reinstate you.') {
    super(message);
  }
}

/** Call it in the decision and not before, so that a retry of an earlier command still gets its result. */
export function requireUnsuspended(principal: Principal): void {
  if (principal.kind === 'player' && principal.isSuspended) throw new Suspended();
}
