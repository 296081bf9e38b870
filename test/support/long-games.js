import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';

const PLAYERS = 200;
const START = Date.parse('2020-01-01T00:00Z');

/**
 * Writes a sheet for `fourfold record --enrol`: draws of 100 moves, a minute apart. 200,000 of them are just within the
 * limit in bytes. The discs fill eight columns of nine, so they make no line.
 */
export function writeLongGames(file, count) {
  const moves = Array.from({ length: 100 }, (_, index) => 1 + Math.floor(index / 13)).join(' ');
  return pipeline(function* () {
    yield 'first,second,moves,played_at,winner,columns,rows,connect\n';
    for (let game = 0; game < count; game++) {
      const at = new Date(START + game * 60_000).toISOString().slice(0, 16);
      yield `Róża ${game % PLAYERS},Tom ${game % PLAYERS},${moves},${at},draw,9,13,9\n`;
    }
  }, createWriteStream(file));
}
