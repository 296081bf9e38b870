import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Board, CLASSIC } from '../dist/libs/rules/src/index.js';
import { playOut } from '../test/support/positions.js';
import { temporaryFolder } from './machine.js';
import { playerAt } from './players.js';

const PLAYERS = 200;
const YEAR_MS = 365 * 86_400_000;

/** A club's sheet of random 7x6 games, spread over a year. Returns its path. */
export function writeGames(count, year = 2025) {
  const file = join(temporaryFolder(), 'games.csv');
  const random = playerAt('random');
  const rows = Array.from({ length: count }, (_, index) => {
    const moves = [];
    playOut(Board.empty(CLASSIC), [random, random], moves);
    const day = new Date(Date.UTC(year, 0) + (index * YEAR_MS) / count).toISOString().slice(0, 10);
    return `Pupil ${index % PLAYERS},Pupil ${(index + 1 + (index % 97)) % PLAYERS},${moves.join(' ')},${day}\n`;
  });
  writeFileSync(file, `first,second,moves,played_at\n${rows.join('')}`);
  return file;
}
