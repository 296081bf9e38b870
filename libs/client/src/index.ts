export type {
  Account,
  AccountListRequest,
  Cell,
  ChangedGame,
  Color,
  CreateGameRequest,
  ErrorCode,
  FieldError,
  Game,
  GameEvent,
  GameListRequest,
  GameResult,
  GameStatus,
  Head,
  NewToken,
  Page,
  PageRequest,
  Player,
  PlayerRef,
  PlayerStatus,
  Problem,
  ProjectionStatus,
  Ranking,
  Readiness,
  Registration,
  ReplayRequest,
  Standing,
  VoidReason,
} from '#contract';
export { AdminClient } from './admin-client.js';
export type { CommandOptions, KeyOption } from './calls.js';
export { FourfoldClient } from './client.js';
export { ConnectionError, isProblem, ProblemError } from './errors.js';
export type { ClientOptions } from './transport.js';
