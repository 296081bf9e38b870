import { readId } from '#contract';
import { GameNotFound } from './domain/refusals.js';

export const GAME_CATEGORY = 'game';

/** What was looked up by a game's id, which must exist. */
export function found<Value>(value: Value | null | undefined): Value {
  if (value === undefined || value === null) throw new GameNotFound();
  return value;
}

export function gameIdOf(stream: string): string {
  return stream.slice(GAME_CATEGORY.length + 1);
}

export function streamOf(gameId: string): string {
  return `${GAME_CATEGORY}-${found(readId(gameId))}`;
}
