import type { RecordedWinner } from '#contract';
import type { Shape } from '#rules';
import { headingKey } from './headings.js';
import type { Row } from './rows.js';
import { writeCsv } from './write-csv.js';

/** It has no date, so that a game which two matches have in common is recorded once. */
export interface MatchGame extends Shape {
  readonly first: string;
  readonly second: string;
  readonly moves: readonly number[];
  readonly winner: RecordedWinner;
  readonly openingDiscs: number;
  /** The name of the loser's. */
  readonly fault?: string;
}

const COLUMNS = [
  'first',
  'second',
  'moves',
  'winner',
  'columns',
  'rows',
  'connect',
  'openingDiscs',
  'fault',
] as const;

export const MATCH_HEADER = COLUMNS.join();

/** The games file of a match between programs, in parts, since the whole may be too long for one text. */
export function* matchCsv(games: readonly MatchGame[]): Generator<string> {
  // Excel needs the mark to read UTF-8. Many scripts trip over it, so it is left out where it changes nothing.
  const bom = games.some(({ first, second }) => /\P{ASCII}/u.test(first + second));
  yield writeCsv([COLUMNS], { bom });
  for (let start = 0; start < games.length; start += 1000)
    yield writeCsv(games.slice(start, start + 1000).map(cellsOf));
}

export function isMatchHeader({ cells }: Row): boolean {
  return COLUMNS.every((column) => cells.map(headingKey).includes(headingKey(column)));
}

function cellsOf(game: MatchGame): (string | number)[] {
  return COLUMNS.map((column) => (column === 'moves' ? game.moves.join(' ') : (game[column] ?? '')));
}
