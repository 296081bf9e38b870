// Generated from the request DTOs by test/e2e/openapi.spec.ts. Do not edit.

import type { Replies } from './replies.js';

/** Each body by the name of its schema, and each query by the name of its route's handler. */
export interface Requests {
  AdjudicationRequest: { expectedVersion?: number; note?: string; winner: 'red' | 'green' | 'draw' };
  ClockRequest: { initialSeconds: number; incrementSeconds?: number };
  CreateGameRequest: { columns?: number; rows?: number; connect?: number; rated?: boolean; clock?: Requests['ClockRequest']; color?: 'red' | 'green'; opponent?: string; computer?: 'easy' | 'medium' | 'hard' | 'perfect'; computerFirst?: boolean };
  DrawRequest: { expectedVersion?: number; action: 'offer' | 'accept' | 'decline' };
  EnrolmentRequest: { names: readonly (string)[]; tokens?: readonly (string)[] };
  EntriesRequest: { players: readonly (string)[] };
  ErasureCheckRequest: { players: readonly (string)[] };
  GameCommandRequest: { expectedVersion?: number };
  KeyRequest: { name: string; role: 'reader' | 'auditor' | 'organiser' | 'admin'; token?: string };
  LinkRequest: { ticket: string };
  MoveRequest: { expectedVersion?: number; column: number };
  NameRequest: { name: string };
  NamesRequest: { names: readonly (string)[] };
  NewTokenRequest: { token?: string };
  NotedGameCommandRequest: { expectedVersion?: number; note?: string };
  OwnRegistrationRequest: { name: string; token?: string; ticket?: string };
  QuickMatchRequest: { columns?: number; rows?: number; connect?: number; rated?: boolean; clock?: Requests['ClockRequest']; waitSeconds?: number };
  RecordRequest: { columns?: number; rows?: number; connect?: number; rated?: boolean; first: string; second: string; moves: readonly (number)[]; color?: 'red' | 'green'; playedAt?: string; tz?: string; winner?: 'first' | 'second' | 'draw' };
  RecordsRequest: { games: readonly (Requests['ReferencedRecordRequest'])[]; dryRun?: boolean };
  ReferencedRecordRequest: { columns?: number; rows?: number; connect?: number; rated?: boolean; first: string; second: string; moves: readonly (number)[]; color?: 'red' | 'green'; playedAt?: string; tz?: string; winner?: 'first' | 'second' | 'draw'; reference: string };
  RegistrationRequest: { name: string; token?: string };
  ResultRequest: { score: readonly (number)[]; forfeit?: boolean };
  SeasonRequest: { name: string; from: string; to: string; tz?: string; board?: string };
  SignInRequest: { secret: string; query: string; token?: string };
  SuspensionRequest: { note?: string };
  TournamentRequest: { columns?: number; rows?: number; connect?: number; rated?: boolean; clock?: Requests['ClockRequest']; name: string; rounds?: number; gamesPerPairing?: number; entry?: 'open' | 'organiser'; venue?: 'online' | 'board'; advance?: 'auto' | 'manual'; showUpSeconds?: number; format: 'round-robin' | 'swiss' | 'knockout' };
  VerifyRequest: { head?: Replies['Head']; checkpoint?: string };
  VoidGamesRequest: { reason: 'cheating' | 'collusion' | 'mistake' | 'other'; note?: string; opponent?: string; from?: string; to?: string; tz?: string; dryRun?: boolean };
  VoidRequest: { expectedVersion?: number; note?: string; reason: 'cheating' | 'collusion' | 'mistake' | 'other' };
  WebhookRequest: { url: string; types?: readonly (string)[]; after?: number };
  auditAccount: { limit?: number; cursor?: string };
  auditGame: { limit?: number; cursor?: string };
  export: { force?: boolean };
  findPlayers: { limit?: number; q?: string; cursor?: string };
  getConsistency: { from: number; to: number };
  getFairPlay: { games?: number };
  getRanking: { limit?: number; sort?: 'points' | 'wins' | 'rating'; board?: string; from?: string; to?: string; season?: string; provisional?: boolean; asOf?: string; position?: number; tz?: string; around?: string; cursor?: string };
  getReport: { board?: string; from?: string; to?: string; season?: string; tz?: string };
  listBackups: { limit?: number; cursor?: string };
  listBoards: { limit?: number; cursor?: string };
  listGameEvents: { limit?: number; cursor?: string };
  listGames: { limit?: number; status?: 'waiting' | 'playing' | 'finished' | 'cancelled'; player?: string; opponent?: string; voided?: boolean; tournament?: string; from?: string; to?: string; finishedFrom?: string; finishedTo?: string; tz?: string; cursor?: string };
  listKeys: { limit?: number; cursor?: string };
  listPairings: { limit?: number; round?: number; player?: string; cursor?: string };
  listPairs: { limit?: number; from?: string; to?: string; tz?: string; cursor?: string };
  listPlayers: { limit?: number; q?: string; cursor?: string; status?: 'active' | 'suspended' | 'erased' };
  listProjections: { limit?: number; cursor?: string };
  listRatings: { limit?: number; from?: string; to?: string; tz?: string; cursor?: string };
  listSeasons: { limit?: number; cursor?: string };
  listStandings: { limit?: number; player?: string; cursor?: string };
  listTournaments: { limit?: number; status?: 'open' | 'running' | 'finished' | 'cancelled'; cursor?: string };
  listWebhooks: { limit?: number; cursor?: string };
  replayGame: { move?: number; version?: number; at?: string; tz?: string };
  searchLog: { limit?: number; after?: number; stream?: string; type?: string; actor?: string; from?: string; to?: string; tz?: string; cursor?: string };
  watchGame: { after?: number };
  watchLobby: { after?: number };
  watchLog: { after?: number; type?: string };
  watchMyGames: { after?: number };
  watchTournament: { after?: number };
}
