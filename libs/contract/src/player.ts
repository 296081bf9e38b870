import type { PageRequest } from './page.js';

export const PLAYER_STATUSES = ['active', 'suspended', 'erased'] as const;

export type PlayerStatus = (typeof PLAYER_STATUSES)[number];

export interface PlayerRef {
  id: string;
  /** `null` once the player is erased. */
  name: string | null;
}

export interface Player {
  id: string;
  name: string;
  registeredAt: string;
}

/** A player as admins see them. */
export interface Account extends PlayerRef {
  status: PlayerStatus;
  registeredAt: string;
}

export interface AccountListRequest extends PageRequest {
  status?: PlayerStatus;
}

export interface NewToken {
  token: string;
}

export interface NameRequest {
  name: string;
}

export interface Registration {
  id: string;
  name: string;
  token: string;
}
