import type { VoidReason } from '#contract';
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

export type GameCreated = Event<
  'GameCreated',
  Shape & { gameId: string; playerId: PlayerId; color: Color; rated: boolean; invited: PlayerId | null }
>;

export type PlayerJoined = Event<'PlayerJoined', { playerId: PlayerId; color: Color }>;

export type DiscDropped = Event<'DiscDropped', { color: Color; column: number; row: number }>;

export type GameWon = Event<
  'GameWon',
  Summary & { winner: Color; reason: 'line' | 'resignation'; line: readonly Cell[] }
>;

export type GameDrawn = Event<'GameDrawn', Summary & { reason: 'board-full' }>;

export type GameCancelled = Event<'GameCancelled', { reason: 'withdrawn' | 'declined' }>;

export type GameVoided = Event<'GameVoided', { reason: VoidReason }>;

export type GameUnvoided = Event<'GameUnvoided', Record<string, never>>;

export type GameEvent =
  GameCreated | PlayerJoined | DiscDropped | GameWon | GameDrawn | GameCancelled | GameVoided | GameUnvoided;

export type RecordedGameEvent = GameEvent & { readonly version: number; readonly at: string };
