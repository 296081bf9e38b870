import type { Club, Devices, Key, Keyholder, NewKey, SignInResult, SignInStart } from './access.js';
import type { Analysis, PlayerFairPlay } from './analysis.js';
import type { AccountAuditEntry, AuditEntry, StoredEvent } from './audit.js';
import type { Backup, BackupPage } from './backup.js';
import type { Enrolment, NameChecks, RecordOutcomes } from './club-files.js';
import type { FairPlayPair, VoidedGames } from './fair-play.js';
import type { ChangedGame, Game, GameEvent, GameResult, GameUpdate } from './game.js';
import type { Head, Liveness, ProjectionStatus, Readiness } from './operations.js';
import type { Page } from './page.js';
import type { Account, NewToken, Player, Registration } from './player.js';
import type { Problem } from './problem.js';
import type { Consistency, Proof } from './proof.js';
import type { BoardUse, HeadToHead, PlayerStats, Ranking, RatingChange, Report, Season } from './ranking.js';
import type { Pairing, Tournament, TournamentStanding, TournamentUpdate } from './tournament.js';
import type { NewWebhook, Webhook } from './webhook.js';

/**
 * What a route can answer with, by its name in OpenAPI. The schemas are generated from these types, and their
 * descriptions from the doc comments. A part of a reply keeps the name of its type, unless it is given another here.
 */
export interface Replies {
  Account: Account;
  AccountAuditPage: Page<AccountAuditEntry>;
  AccountPage: Page<Account>;
  Analysis: Analysis;
  AuditPage: Page<AuditEntry>;
  Backup: Backup;
  BackupPage: BackupPage;
  BoardPage: Page<BoardUse>;
  ChangedGame: ChangedGame;
  Club: Club;
  Consistency: Consistency;
  Devices: Devices;
  Enrolment: Enrolment;
  Event: GameEvent;
  EventPage: Page<GameEvent>;
  FairPlayPage: Page<FairPlayPair>;
  Game: Game;
  GamePage: Page<Game>;
  GameUpdate: GameUpdate;
  Head: Head;
  HeadToHead: HeadToHead;
  Keyholder: Keyholder;
  KeyPage: Page<Key>;
  Liveness: Liveness;
  NameChecks: NameChecks;
  NewKey: NewKey;
  NewToken: NewToken;
  NewWebhook: NewWebhook;
  Pairing: Pairing;
  PairingPage: Page<Pairing>;
  Player: Player;
  PlayerFairPlay: PlayerFairPlay;
  PlayerPage: Page<Player>;
  PlayerStats: PlayerStats;
  Problem: Problem;
  ProjectionPage: Page<ProjectionStatus>;
  Proof: Proof;
  Ranking: Ranking;
  RatingPage: Page<RatingChange>;
  Readiness: Readiness;
  RecordOutcomes: RecordOutcomes;
  Registration: Registration;
  Report: Report;
  Result: GameResult;
  Season: Season;
  SeasonPage: Page<Season>;
  SignInResult: SignInResult;
  SignInStart: SignInStart;
  StoredEvent: StoredEvent;
  StoredEventPage: Page<StoredEvent>;
  Tournament: Tournament;
  TournamentPage: Page<Tournament>;
  TournamentStandingPage: Page<TournamentStanding>;
  TournamentUpdate: TournamentUpdate;
  VoidedGames: VoidedGames;
  Webhook: Webhook;
  WebhookPage: Page<Webhook>;
}
