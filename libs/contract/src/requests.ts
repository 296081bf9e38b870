import type { Requests } from './requests.generated.js';

export type AccountListRequest = Requests['listPlayers'];
export type ClockRequest = Requests['ClockRequest'];
export type CorrectionRequest = Requests['CorrectionRequest'];
export type CreateGameRequest = Requests['CreateGameRequest'];
export type GameCommandRequest = Requests['GameCommandRequest'];
export type GameListRequest = Requests['listGames'];
export type LogSearchRequest = Requests['searchLog'];
export type PlayerListRequest = Requests['findPlayers'];
export type QuickMatchRequest = Requests['QuickMatchRequest'];
export type RankingRequest = Requests['getRanking'];
export type RecordRequest = Requests['RecordRequest'];
export type ReferencedRecordRequest = Requests['ReferencedRecordRequest'];
export type ReplayRequest = Requests['replayGame'];
export type ResultFilter = Requests['getReport'];
export type SeasonRequest = Requests['SeasonRequest'];
export type PairingListRequest = Requests['listPairings'];
export type ResultRequest = Requests['ResultRequest'];
export type StandingListRequest = Requests['listStandings'];
export type TournamentListRequest = Requests['listTournaments'];
export type TournamentChanges = Requests['TournamentChangesRequest'];
export type TournamentRequest = Requests['TournamentRequest'];
export type VerifyRequest = Requests['VerifyRequest'];
export type VoidGamesRequest = Requests['VoidGamesRequest'];
export type WebhookRequest = Requests['WebhookRequest'];

export type PageRequest = Pick<GameListRequest, 'limit' | 'cursor'>;
export type Period = Pick<ResultFilter, 'from' | 'to' | 'tz'>;
