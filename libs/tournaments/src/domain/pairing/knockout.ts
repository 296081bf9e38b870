import type { NewPairing } from '../events.js';
import { winnerOf } from '../results.js';
import type { Pairing } from '../tournament.js';

/** In the order of the bracket: the winners of two neighbours meet next. */
export function knockoutRound(seeds: readonly string[], last: readonly Pairing[] | undefined): NewPairing[] {
  const places = last ? last.map((pairing) => seeds.indexOf(winnerOf(pairing))) : bracket(seeds.length);

  return Array.from({ length: places.length / 2 }, (_, index) => {
    const both = places.slice(2 * index, 2 * index + 2);
    return { first: String(seeds[Math.min(...both)]), second: seeds[Math.max(...both)] ?? null };
  });
}

/** Seeds from 0, placed so that the best meet last. One beyond the players is a bye. */
function bracket(players: number): number[] {
  let places = [0];
  while (places.length < players)
    places = places.flatMap((seed, _, { length }) => [seed, 2 * length - 1 - seed]);
  return places;
}
