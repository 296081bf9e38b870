import type { Id, Time } from './scalars.js';

export const PLAYER_STATUSES = ['active', 'suspended', 'erased'] as const;

/** A player’s token. Those that Fourfold makes also begin with `ff_`. */
export const TOKEN = /^[\w-]{43,256}$/;

export type PlayerStatus = (typeof PLAYER_STATUSES)[number];

export interface BotMark {
  /** Only if a program plays, and not a person. */
  bot?: true;
}

export interface PlayerRef extends BotMark {
  id: Id;
  /** `null` once the player is erased. */
  name: string | null;
}

export interface Player extends BotMark {
  id: Id;
  name: string;
  registeredAt: Time;
  /** Only in `GET /v1/me`, and only while an admin has suspended the caller. */
  suspended?: true;
}

/** A player as admins see them. */
export interface Account extends PlayerRef {
  status: PlayerStatus;
  registeredAt: Time;
  /** Only if it is merged. It is then closed, whatever its status, and its results count for this account. */
  mergedInto?: Id;
  /** The club's own number for them, if they have one. */
  reference?: string;
}

export interface Registration extends BotMark {
  id: Id;
  name: string;
  /** Shown only here: the service keeps its hash. */
  token: string;
}
