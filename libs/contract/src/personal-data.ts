import type { Device } from './access.js';
import type { Provenance } from './audit.js';
import type { Game } from './game.js';
import type { Membership } from './group.js';
import type { Account } from './player.js';
import type { PlayerStats, RatingChange } from './ranking.js';
import type { Id, Integer, Time } from './scalars.js';
import type { Pairing, Tournament, TournamentStanding } from './tournament.js';

/** All that is held on a player. It has no token, and of other people only what is public. */
export interface PlayerExport {
  exportedAt: Time;
  account: Account;
  /** Oldest first. Earlier names are not kept. */
  history: readonly AccountChange[];
  /** One for each token that works. */
  devices: readonly ExportedDevice[];
  /** Their account at the provider, if they are linked. */
  identity: Identity | null;
  /** The person's other accounts, if merges have joined any to this one. All that follows covers them too. */
  mergedAccounts?: readonly MergedAccount[];
  /** `null` once they are erased. */
  stats: PlayerStats | null;
  /** After each rated game, oldest first. Empty once they are erased. */
  ratings: readonly RatingChange[];
  /** Those in which they have a seat or an invitation, newest first. */
  games: readonly Game[];
  /** The last created first. */
  tournaments: readonly TournamentRecord[];
  /** Each time that they have been in a group. Empty once they are erased. */
  groups: readonly Membership[];
  /** Admins' notes on their account and on their games. Only in an admin's download. */
  notes?: readonly PlayerNote[];
}

export interface MergedAccount {
  account: Account;
  history: readonly AccountChange[];
  devices: readonly ExportedDevice[];
  identity: Identity | null;
}

export interface AccountChange {
  version: Integer;
  type: string;
  at: Time;
  by: 'player' | 'admin' | 'system';
}

export interface ExportedDevice {
  id: Integer;
  issuedAt: Time;
  issuedBy: Device['issuedBy'];
  via: Device['via'];
  device: Device['device'];
  shared: boolean;
}

export interface Identity {
  issuer: string;
  subject: string;
}

export interface TournamentRecord {
  tournament: Tournament;
  standing: TournamentStanding | null;
  pairings: readonly Pairing[];
}

export interface PlayerNote extends Provenance {
  /** `null` for a note on the account, or on a tournament's result. */
  gameId: Id | null;
  /** That of the event which has the note. */
  type: string;
  at: Time;
}

export interface Erasures {
  /** The ids, of those given, whose players are erased. An unknown id is not among them. */
  erased: readonly Id[];
}
