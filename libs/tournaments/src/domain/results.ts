import type { TournamentTerms } from '#contract';
import type { Score } from './events.js';
import { gameIdOf, isInCurrentRound, type Pairing, type Result, type Tournament } from './tournament.js';

/** How many more games a tied pairing of a knockout may play. */
const TIE_BREAKS = 3;

export interface DueGame {
  readonly gameId: string;
  readonly first: string;
  readonly second: string;
}

export function mostGames({ format, gamesPerPairing }: TournamentTerms): number {
  return gamesPerPairing + (format === 'knockout' ? TIE_BREAKS : 0);
}

/** In a round robin everybody has a bye, if anybody does. */
export function pointsOfBye({ format, gamesPerPairing }: TournamentTerms): number {
  return format === 'round-robin' ? 0 : gamesPerPairing;
}

/** What counts: the one that was set, or else those of its games. */
export function resultsOf({ result, games }: Pairing): Result[] {
  return result ? [result] : games.flatMap(({ score, forfeit }) => (score ? { score, forfeit } : []));
}

export function scoreOf(pairing: Pairing): Score | null {
  return resultsOf(pairing).reduce<Score | null>(
    (sum, { score }) => (sum ? [sum[0] + score[0], sum[1] + score[1]] : score),
    null,
  );
}

export function isForfeit(pairing: Pairing): boolean {
  const results = resultsOf(pairing);
  return results.length > 0 && results.every(({ forfeit }) => forfeit);
}

/** A game that does not count gives no points. But a knockout needs a winner, so there it waits for the organiser. */
export function isFinished(terms: TournamentTerms, pairing: Pairing): boolean {
  return (
    pairing.result !== undefined ||
    !(needsGame(terms, pairing) || (terms.format === 'knockout' && hasVoid(pairing)))
  );
}

/** Of a finished pairing of a knockout, whose first player is the higher seed. */
export function winnerOf(pairing: Pairing): string {
  const [first, second] = scoreOf(pairing) as Score;
  return second > first ? String(pairing.second) : pairing.first;
}

/** The game that a pairing is playing, or is to play now. Its players begin by turns. */
export function dueGameOf(tournament: Tournament, pairing: Pairing): DueGame | undefined {
  const { id, status, terms } = tournament;
  const isLive = status === 'running' && terms.venue === 'online' && isInCurrentRound(tournament, pairing);
  if (!isLive || !needsGame(terms, pairing)) return undefined;

  const { games, first, second } = pairing as Pairing & { second: string };
  const seats = games.length % 2 === 0 ? { first, second } : { first: second, second: first };
  return { gameId: gameIdOf(id, pairing.id, games.length), ...seats };
}

function needsGame(terms: TournamentTerms, pairing: Pairing): boolean {
  const { result, games } = pairing;
  if (result || games.length >= mostGames(terms)) return false;
  if (games.length < terms.gamesPerPairing) return true;

  const score = scoreOf(pairing);
  return !hasVoid(pairing) && score?.[0] === score?.[1];
}

function hasVoid({ games }: Pairing): boolean {
  return games.some(({ score }) => !score);
}
