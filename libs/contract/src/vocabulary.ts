import type { Integer } from './scalars.js';

export const COMPUTER_LEVELS = ['easy', 'medium', 'hard', 'perfect'] as const;

export const VOID_REASONS = ['cheating', 'collusion', 'mistake', 'other'] as const;

export const WINNERS = ['red', 'green', 'draw'] as const;

export type Winner = (typeof WINNERS)[number];

export type ComputerLevel = (typeof COMPUTER_LEVELS)[number];

export type VoidReason = (typeof VOID_REASONS)[number];

export type Color = 'red' | 'green';

export interface Cell {
  /** From 1 at the left. */
  column: Integer;
  /** From 1 at the bottom. */
  row: Integer;
}

export interface TimeControl {
  initialSeconds: Integer;
  incrementSeconds: Integer;
  /** A player’s time never exceeds it. With all three equal, it is a limit for each move. */
  maxSeconds?: Integer;
}

export type TimeLeft = Record<Color, Integer>;
