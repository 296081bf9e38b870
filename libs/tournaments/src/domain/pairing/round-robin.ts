import type { NewPairing } from '../events.js';

/**
 * A round of the Berger table, counted from 0. All but the last seed stand in a circle and pair off across it, and the last
 * meets the one who is left. With an odd number of players nobody is last, and that one has a bye.
 */
export function bergerRound(seeds: readonly string[], round: number): NewPairing[] {
  const circle = seeds.length - 1 + (seeds.length % 2);
  const pivot = (round * (circle + 1)) / 2;
  const at = (offset: number): string => String(seeds[(pivot + circle + offset) % circle]);

  const across = Array.from({ length: (circle - 1) / 2 }, (_, index) => ({
    first: at(index + 1),
    second: at(-index - 1),
  }));
  const last = seeds[circle];
  if (!last) return [...across, { first: at(0), second: null }];
  return [round % 2 === 0 ? { first: at(0), second: last } : { first: last, second: at(0) }, ...across];
}
