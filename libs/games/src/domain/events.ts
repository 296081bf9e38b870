import type { EventOf } from '#contract';

export type { Summary, Terms, TimeControl, Timed } from '#contract';

export type PlayerId = string;

export type GameEvent = EventOf;

export type RecordedGameEvent = GameEvent & { readonly version: number; readonly at: string };

export type GameCreated = EventOf<'GameCreated'>;
export type DiscDropped = EventOf<'DiscDropped'>;
export type DrawOffered = EventOf<'DrawOffered'>;
export type DrawDeclined = EventOf<'DrawDeclined'>;
export type GameWon = EventOf<'GameWon'>;
export type GameDrawn = EventOf<'GameDrawn'>;
export type GameCancelled = EventOf<'GameCancelled'>;
export type RematchOffered = EventOf<'RematchOffered'>;
export type GameVoided = EventOf<'GameVoided'>;
export type GameUnvoided = EventOf<'GameUnvoided'>;
