import type { SignInWay } from './card.js';
import type { Registration } from './player.js';
import type { Id, Integer, Time } from './scalars.js';

/** Each may do all that those before it may. */
export const ROLES = ['reader', 'auditor', 'organiser', 'admin'] as const;

/** No player's token has a dot, so none can be taken for a key's. */
export const KEY_TOKEN = /^ffk\.[\w-]{43,256}$/;

export const MAX_NOTE_LENGTH = 500;

export type Role = (typeof ROLES)[number];

export function includesRole(held: Role, needed: Role): boolean {
  return ROLES.indexOf(held) >= ROLES.indexOf(needed);
}

export interface Key {
  id: Id;
  name: string;
  role: Role;
  createdAt: Time;
  revokedAt: Time | null;
}

export interface NewKey {
  id: Id;
  name: string;
  role: Role;
  /** Shown only here: the service keeps its hash. */
  token: string;
}

export interface Keyholder {
  /** `null` for the root token, and so is the name. */
  id: Id | null;
  name: string | null;
  role: Role;
}

/** The settings that a client needs before it has a token. */
export interface Club {
  registration: 'open' | 'admin';
  reads: 'public' | 'players';
  /** With `admin`, players can neither rename nor erase themselves. */
  renaming: 'open' | 'admin';
  /** The OpenID provider with which players sign in, if there is one. */
  issuer: string | null;
  /** Where people open the web app, if the operator has said. It ends in a slash. */
  publicUrl: string | null;
}

export interface SignInStart {
  /** Where to send the browser. */
  url: string;
  /** Keep it in that browser until it comes back. */
  secret: string;
}

/** Exactly one of `player` and `ticket` is set. */
export interface SignInResult {
  /** The linked player, with a new token. */
  player: Registration | null;
  /** If nobody is linked yet: for ten minutes, it links a player or registers one. */
  ticket: string | null;
  /** With a ticket: whose account it is, as text to show before linking, if the provider tells. The service does not keep it. */
  account: string | null;
}

/** A token of a player. */
export interface Device {
  id: Integer;
  issuedAt: Time;
  issuedBy: 'player' | 'admin' | 'sign-in';
  /** How they signed in, if that is how it was issued. */
  via: SignInWay | null;
  /** The browser that got it, like `Firefox on Windows`. */
  device: string | null;
  /** Others use that device. */
  shared: boolean;
  /** Whether this request was sent with it. */
  current: boolean;
}

export interface Devices {
  /** Oldest first. They always fit one page. */
  items: readonly Device[];
  next: null;
  /** Whether the player can sign in with the provider. */
  linked: boolean;
  /** Whether they can sign in with a code. */
  hasCode: boolean;
  /** `false` if this token is shared, or comes from one that an organiser issued. */
  mayErase: boolean;
}
