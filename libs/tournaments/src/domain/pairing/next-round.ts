import { ADMIN } from '#principal';
import type { NewPairing } from '../events.js';
import { pointsOfBye } from '../results.js';
import { canAdvance } from '../rounds.js';
import { activePlayers, type Tournament } from '../tournament.js';
import { knockoutRound } from './knockout.js';
import { bergerRound } from './round-robin.js';
import { pairSwiss } from './swiss.js';

/** Empty if no round can follow. Verify pairs every stored round again, so a change to what this gives needs a new schema version. */
export function pairNextRound(tournament: Tournament): NewPairing[] {
  const { terms, pairings, rounds } = tournament;
  if (pairings.length === rounds || !canAdvance(tournament, ADMIN)) return [];

  const active = new Set(activePlayers(tournament));
  const halvesFor = (playerId: string, points: number = terms.gamesPerPairing): number =>
    active.has(playerId) ? 2 * points : 0;

  return seatsOf(tournament).map(({ first, second }) => {
    if (!second) return { first, second, halves: [halvesFor(first, pointsOfBye(terms)), 0] };
    return active.has(first) && active.has(second)
      ? { first, second }
      : { first, second, halves: [halvesFor(first), halvesFor(second)] };
  });
}

function seatsOf(tournament: Tournament): NewPairing[] {
  const { terms, entries, pairings } = tournament;
  const seeds = entries.map(({ playerId }) => playerId);
  switch (terms.format) {
    case 'round-robin':
      return bergerRound(seeds, pairings.length);
    case 'knockout':
      return knockoutRound(seeds, pairings.at(-1));
    case 'swiss':
      return pairSwiss(tournament);
  }
}
