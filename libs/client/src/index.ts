export type {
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
  Page,
  PageRequest,
  Player,
  PlayerRef,
  Problem,
  ProjectionStatus,
  Ranking,
  Readiness,
  Registration,
  ReplayRequest,
  Standing,
  VoidReason,
} from '#contract';
export { type CommandOptions, FourfoldClient, type KeyOption } from './client.js';
export { ConnectionError, isProblem, ProblemError } from './errors.js';
export type { ClientOptions } from './transport.js';
