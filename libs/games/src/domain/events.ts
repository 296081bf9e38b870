import type { ComputerLevel, VoidReason } from '#contract';
import type { Cell, Color, Shape } from '#rules';

export type PlayerId = string;

interface Event<Type extends string, Data> {
  readonly type: Type;
  readonly data: Readonly<{ [Field in keyof Data]: Data[Field] }>;
}

/** Repeated in each outcome, so that a ranking needs no other event of the game. */
export interface Summary extends Shape {
  players: Readonly<Record<Color, PlayerId>>;
  first: Color;
  rated: boolean;
  moveCount: number;
  opening: number | null;
}

export interface TimeControl {
  readonly initialSeconds: number;
  readonly incrementSeconds: number;
}

/** What two players agree on. */
export interface Terms extends Shape {
  readonly rated: boolean;
  readonly clock?: TimeControl;
}

/** Each event that happens while a clock runs records the time left, so that replay needs no clock of its own. */
export interface Timed {
  remainingMs?: Readonly<Record<Color, number>>;
}

export type GameCreated = Event<
  'GameCreated',
  Terms & {
    gameId: string;
    playerId: PlayerId;
    color: Color;
    invited: PlayerId | null;
    computer?: ComputerLevel;
    /** Only in a rematch. Otherwise the creator moves first. */
    first?: Color;
    rematchOf?: string;
  }
>;

type PlayerJoined = Event<'PlayerJoined', { playerId: PlayerId; color: Color }>;

export type DiscDropped = Event<'DiscDropped', Timed & { color: Color; column: number; row: number }>;

export type DrawOffered = Event<'DrawOffered', Timed & { color: Color }>;

export type DrawDeclined = Event<'DrawDeclined', Timed & { color: Color }>;

export type GameWon = Event<
  'GameWon',
  Summary & Timed & { winner: Color; reason: 'line' | 'resignation' | 'timeout'; line: readonly Cell[] }
>;

export type GameDrawn = Event<'GameDrawn', Summary & Timed & { reason: 'board-full' | 'agreement' }>;

export type GameCancelled = Event<
  'GameCancelled',
  Timed & { reason: 'withdrawn' | 'declined' | 'expired' | 'timeout' }
>;

export type RematchOffered = Event<'RematchOffered', { color: Color; rematchId: string }>;

export type GameVoided = Event<'GameVoided', { reason: VoidReason }>;

export type GameUnvoided = Event<'GameUnvoided', Record<string, never>>;

export type GameEvent =
  | GameCreated
  | PlayerJoined
  | DiscDropped
  | DrawOffered
  | DrawDeclined
  | GameWon
  | GameDrawn
  | GameCancelled
  | RematchOffered
  | GameVoided
  | GameUnvoided;

export type RecordedGameEvent = GameEvent & { readonly version: number; readonly at: string };
