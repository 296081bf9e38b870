import type { WithData } from './events.js';
import type { PlayerRef } from './player.js';
import type { Id, Integer, Time } from './scalars.js';
import type { Cell, Color, ComputerLevel, TimeControl, TimeLeft } from './vocabulary.js';

export const GAME_STATUSES = ['waiting', 'playing', 'finished', 'cancelled'] as const;

export const DRAW_ACTIONS = ['offer', 'accept', 'decline'] as const;

export type DrawAction = (typeof DRAW_ACTIONS)[number];

export type GameStatus = (typeof GAME_STATUSES)[number];

export interface GameResult {
  /** `null` in a draw, which a `timeout` is if the opponent could not have made a line. */
  winner: Color | null;
  /** @open */
  reason: 'line' | 'board-full' | 'resignation' | 'agreement' | 'timeout' | 'adjudication';
  /** Every winning cell, or none. */
  line: readonly Cell[];
}

/** An empty seat is `null`. */
export type Seats = Record<Color, PlayerRef | null>;

export interface Clock extends TimeControl {
  remainingMs: TimeLeft;
  /** When that much was left: the time of the read, or else of the event. From then on, the time of the player to move runs. */
  asOf: Time;
  /** Only in a tournament, while the player to move has yet to drop a first disc. Their time then stands still. */
  waitsForFirstDisc?: true;
}

/** Whether each player has held a stream, or sent a request, with their token in the last 15 seconds. */
export interface GamePresence {
  red: boolean;
  green: boolean;
}

export interface Game {
  id: Id;
  /** How many events it has. */
  version: Integer;
  status: GameStatus;
  columns: Integer;
  rows: Integer;
  /** How many discs in a line win. */
  connect: Integer;
  /** Whether its result counts. It turns false once a bot and a person have its seats, and if the game is won or drawn before both have dropped a disc of their own, unless it is recorded with no moves. */
  rated: boolean;
  /** Whether an admin has taken its result out of the rankings. */
  voided: boolean;
  /** Who moves first: the creator, except in a rematch. */
  first: Color;
  /** `null` unless playing, while given discs are still to come, and as of a deciding disc, whose result is the next event. */
  turn: Color | null;
  players: Seats;
  /** Top row first: `R`, `G`, or `.` for a free cell. */
  board: readonly string[];
  /** Columns played. */
  moves: readonly Integer[];
  /** How many of its `moves` were given, and so were nobody’s choice. */
  openingDiscs: Integer;
  result: GameResult | null;
  /** What happened last and what comes next, for a person. */
  message: string;
  invited: PlayerRef | null;
  /** Only if it was created so, and has not begun. */
  unlisted?: true;
  /** Whose offer stands. */
  drawOffer: Color | null;
  clock: Clock | null;
  computer: ComputerLevel | null;
  /** The game before. */
  rematchOf: Id | null;
  /** The rematch that was last asked for. */
  rematchId: Id | null;
  tournamentId: Id | null;
  /** Whether an admin entered it after it was played. It was then created and finished at that earlier time. */
  recorded: boolean;
  /** The recorded game whose place this one has taken. */
  corrects: Id | null;
  /** The game that has taken its place. This one is then voided for good. */
  correctedBy: Id | null;
  createdAt: Time;
  /** When it ended or was cancelled. */
  finishedAt: Time | null;
}

export interface EventFields {
  version: Integer;
  at: Time;
  /** The event, for a person. */
  message: string;
}

export type GameEvent = WithData<EventFields>;

/** The reply to a command: the game after it. */
export interface ChangedGame extends Game {
  /** The events that the command caused. */
  events: readonly GameEvent[];
}

/** A message of a stream. */
export interface GameUpdate {
  /** `null` when a stream opens with the game as it stands. */
  event: GameEvent | null;
  /** As of that event. */
  game: Game;
}
