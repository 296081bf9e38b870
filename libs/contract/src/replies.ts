import type { Club, Devices, Key, Keyholder, NewKey, SignInResult, SignInStart } from './access.js';
import type { Analysis, AnalysisProgress, PlayerFairPlay } from './analysis.js';
import type { AccountAuditEntry, AuditEntry, StoredEvent } from './audit.js';
import type { Backup, BackupPage } from './backup.js';
import type { Card, NewPlayer, NewToken, PlayerCards } from './card.js';
import type { Enrolment, NameChecks, RecordOutcomes } from './club-files.js';
import type { FairPlayPair, VoidedGames } from './fair-play.js';
import type { ChangedGame, Game, GameEvent, GamePresence, GameResult, GameUpdate } from './game.js';
import type { Group } from './group.js';
import type { Head, Liveness, ProjectionStatus, Readiness } from './operations.js';
import type { Page } from './page.js';
import type { Erasures, PlayerExport } from './personal-data.js';
import type { Account, Player, Registration, PlayerRef } from './player.js';
import type { Problem } from './problem.js';
import type { Consistency, Proof } from './proof.js';
import type {
  BoardUse,
  GameRatings,
  GroupRanking,
  HeadToHead,
  PlayerStats,
  Ranking,
  RatingChange,
  Report,
  Season,
} from './ranking.js';
import type {
  Pairing,
  Tournament,
  TournamentAuditEntry,
  TournamentStanding,
  TournamentUpdate,
} from './tournament.js';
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
  AnalysisProgress: AnalysisProgress;
  AuditPage: Page<AuditEntry>;
  Backup: Backup;
  BackupPage: BackupPage;
  BoardPage: Page<BoardUse>;
  Card: Card;
  ChangedGame: ChangedGame;
  Club: Club;
  Consistency: Consistency;
  Devices: Devices;
  Enrolment: Enrolment;
  Erasures: Erasures;
  Event: GameEvent;
  EventPage: Page<GameEvent>;
  FairPlayPage: Page<FairPlayPair>;
  Game: Game;
  GamePage: Page<Game>;
  GamePresence: GamePresence;
  GameRatings: GameRatings;
  GameUpdate: GameUpdate;
  Head: Head;
  HeadToHead: HeadToHead;
  Keyholder: Keyholder;
  KeyPage: Page<Key>;
  Liveness: Liveness;
  NameChecks: NameChecks;
  NewKey: NewKey;
  NewPlayer: NewPlayer;
  NewToken: NewToken;
  NewWebhook: NewWebhook;
  Pairing: Pairing;
  PairingPage: Page<Pairing>;
  Player: Player;
  PlayerCards: PlayerCards;
  PlayerExport: PlayerExport;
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
  Group: Group;
  GroupPage: Page<Group>;
  GroupRanking: GroupRanking;
  MemberPage: Page<PlayerRef>;
  SignInResult: SignInResult;
  SignInStart: SignInStart;
  StoredEvent: StoredEvent;
  StoredEventPage: Page<StoredEvent>;
  Tournament: Tournament;
  TournamentAuditPage: Page<TournamentAuditEntry>;
  TournamentPage: Page<Tournament>;
  TournamentStandingPage: Page<TournamentStanding>;
  TournamentUpdate: TournamentUpdate;
  VoidedGames: VoidedGames;
  Webhook: Webhook;
  WebhookPage: Page<Webhook>;
}
