import { isSameScore, toHalves, type TournamentEvent } from './events.js';
import { after } from './evolve.js';
import { leaversOf, returns, withdrawals } from './forfeits.js';
import { mostGames } from './results.js';
import { findPairing, type ScoredGame, type Tournament } from './tournament.js';

export interface GameReport extends ScoredGame {
  readonly pairing: number;
  readonly game: number;
}

/** Takes word of a game as it stands. That may come twice, or late, so it never refuses. */
export function scoreGame(
  tournament: Tournament,
  { pairing: id, game, gameVersion, score, forfeit }: GameReport,
): TournamentEvent[] {
  const pairing = findPairing(tournament, id);
  if (!pairing || game >= mostGames(tournament.terms)) return [];
  const known = pairing.games[game];
  if (known && (known.gameVersion > gameVersion || isSameScore(known.score, score))) return [];
  // The games that a cancellation or a withdrawal calls off leave no mark.
  const isCalledOff =
    !score && (tournament.status === 'cancelled' || leaversOf(tournament, pairing).length > 0);
  if (!known && (isCalledOff || pairing.forfeited)) return [];

  const halves = score && toHalves(score);
  const events: TournamentEvent[] = [
    { type: 'GameScored', data: { pairing: id, game, gameVersion, halves, forfeit } },
  ];
  const counts = forfeit && (!pairing.result || pairing.result.isPartial);
  if (counts) return [...events, ...withdrawals(after(tournament, events), pairing)];
  return known ? [...events, ...returns(after(tournament, events))] : events;
}
