import type { PageRequest } from './page.js';
import type { PlayerRef } from './player.js';

export const GAME_STATUSES = ['waiting', 'playing', 'finished', 'cancelled'] as const;

export const RESULT_REASONS = ['line', 'board-full', 'resignation', 'agreement', 'timeout'] as const;

export const DRAW_ACTIONS = ['offer', 'accept', 'decline'] as const;

export const COMPUTER_LEVELS = ['easy', 'medium', 'hard'] as const;

export const VOID_REASONS = ['cheating', 'collusion', 'mistake', 'other'] as const;

export type VoidReason = (typeof VOID_REASONS)[number];

export type ComputerLevel = (typeof COMPUTER_LEVELS)[number];

export type DrawAction = (typeof DRAW_ACTIONS)[number];

export type GameStatus = (typeof GAME_STATUSES)[number];

export type Color = 'red' | 'green';

export interface Cell {
  column: number;
  row: number;
}

export interface GameResult {
  winner: Color | null;
  reason: (typeof RESULT_REASONS)[number];
  line: readonly Cell[];
}

export interface ClockRequest {
  initialSeconds: number;
  incrementSeconds?: number;
}

export interface Clock extends Required<ClockRequest> {
  /** At `asOf`. From then on, the time of the player to move runs. */
  remainingMs: Record<Color, number>;
  asOf: string;
}

export interface Game {
  id: string;
  version: number;
  status: GameStatus;
  columns: number;
  rows: number;
  connect: number;
  rated: boolean;
  voided: boolean;
  first: Color;
  turn: Color | null;
  players: Record<Color, PlayerRef | null>;
  /** Top row first: `R`, `G`, or `.` for a free cell. */
  board: readonly string[];
  moves: readonly number[];
  result: GameResult | null;
  message: string;
  invited: PlayerRef | null;
  /** Whose offer stands. */
  drawOffer: Color | null;
  clock: Clock | null;
  computer: ComputerLevel | null;
  rematchOf: string | null;
  rematchId: string | null;
  createdAt: string;
  finishedAt: string | null;
}

export interface GameEvent {
  version: number;
  type: string;
  data: Readonly<Record<string, unknown>>;
  at: string;
  message: string;
}

/** The reply to a command: the game after it, and the events that it caused. */
export interface ChangedGame extends Game {
  events: readonly GameEvent[];
}

/** A message of a stream. */
export interface GameUpdate {
  /** `null` when a stream opens with the game as it stands. */
  event: GameEvent | null;
  /** As of that event. */
  game: Game;
}

export interface QuickMatchRequest {
  columns?: number;
  rows?: number;
  connect?: number;
  rated?: boolean;
  clock?: ClockRequest;
}

export interface CreateGameRequest extends QuickMatchRequest {
  color?: Color;
  opponent?: string;
  computer?: ComputerLevel;
}

export interface GameCommandRequest {
  expectedVersion?: number;
}

export interface MoveRequest extends GameCommandRequest {
  column: number;
}

export interface DrawRequest extends GameCommandRequest {
  action: DrawAction;
}

export interface VoidRequest extends GameCommandRequest {
  reason: VoidReason;
}

export interface GameListRequest extends PageRequest {
  status?: GameStatus;
  player?: string;
  from?: string;
  to?: string;
}

export interface ReplayRequest {
  move?: number;
  version?: number;
  at?: string;
}
