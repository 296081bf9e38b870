import type { Opening } from '#contest';
import type { TournamentTerms } from '#contract';
import { type Score, totalOf } from './events.js';
import { openingOf } from './openings.js';
import {
  gameIdOf,
  type Pairing,
  type Result,
  type ScoredGame,
  type SetGame,
  type Tournament,
} from './tournament.js';

/** How many more games a tied pairing of a knockout may play. */
const TIE_BREAKS = 3;

export interface DueGame {
  readonly gameId: string;
  readonly first: string;
  readonly second: string;
  readonly opening?: Opening;
}

export function mostGames({ format, gamesPerPairing }: TournamentTerms): number {
  return gamesPerPairing + (format === 'knockout' ? TIE_BREAKS : 0);
}

/** In a round robin everybody has a bye, if anybody does. */
export function pointsOfBye({ format, gamesPerPairing }: TournamentTerms): number {
  return format === 'round-robin' ? 0 : gamesPerPairing;
}

/** What counts: the games that were set, then those played online, then those forfeited. A whole result that was set counts alone. */
export function resultsOf(pairing: Pairing): readonly SetGame[] {
  const { result, forfeited = [] } = pairing;
  if (result && !result.isPartial) return result.games ?? [result];
  const played = onlineGamesOf(pairing).flatMap(({ score, forfeit }) => (score ? { score, forfeit } : []));
  return [...(result?.games ?? []), ...played, ...forfeited];
}

export function scoreOf(pairing: Pairing): Score | null {
  const results = resultsOf(pairing);
  return results.length > 0 ? totalOf(results) : null;
}

export function isForfeit(pairing: Pairing): boolean {
  const results = resultsOf(pairing);
  return results.length > 0 && results.every(({ forfeit }) => forfeit);
}

/** A bye or a forfeit is no played result. */
export function isPlayed(pairing: Pairing): boolean {
  return pairing.second !== null && resultsOf(pairing).some(({ forfeit }) => !forfeit);
}

/** A game that does not count gives no points. But a knockout needs a winner, so there it waits for the organiser. */
export function isFinished(terms: TournamentTerms, pairing: Pairing): boolean {
  return (
    isSettled(pairing) || !(needsGame(terms, pairing) || (terms.format === 'knockout' && hasVoid(pairing)))
  );
}

/**
 * Of a finished pairing. A knockout that is still level goes to its first player, who is the higher seed, unless both have stayed away.
 * Edition 1 does not make that exception.
 */
export function winnerOf({ terms, rulesEdition }: Tournament, pairing: Pairing): string | null {
  const [first, second] = totalOf(resultsOf(pairing));
  if (first !== second) return first > second ? pairing.first : pairing.second;
  if (terms.format !== 'knockout') return null;
  return rulesEdition > 1 && endsWithNoPoint(resultsOf(pairing)) ? null : pairing.first;
}

/** The game that a pairing is playing, or is to play now. Its players begin by turns. */
export function dueGameOf(tournament: Tournament, pairing: Pairing): DueGame | undefined {
  const { id, status, terms } = tournament;
  if (status !== 'running' || terms.venue !== 'online' || !needsGame(terms, pairing)) return undefined;

  const { first, second } = pairing as Pairing & { second: string };
  const game = gamesOver(pairing);
  const seats = game % 2 === 0 ? { first, second } : { first: second, second: first };
  return {
    gameId: gameIdOf(id, pairing.id, game),
    ...seats,
    opening: openingOf(tournament, pairing.id, game),
  };
}

export function needsGame(terms: TournamentTerms, pairing: Pairing): boolean {
  const over = gamesOver(pairing);
  if (isSettled(pairing) || over >= mostGames(terms)) return false;
  return over < terms.gamesPerPairing || (!hasVoid(pairing) && needsMore(terms, resultsOf(pairing)));
}

/** Whether a pairing goes on after these games. */
export function needsMore(terms: TournamentTerms, games: readonly Result[]): boolean {
  if (games.length >= mostGames(terms)) return false;
  const [first, second] = totalOf(games);
  return games.length < terms.gamesPerPairing || (first === second && !endsWithNoPoint(games));
}

/** How many it has had, with those that do not count. */
export function gamesOver(pairing: Pairing): number {
  return (
    (pairing.result?.games?.length ?? 0) + onlineGamesOf(pairing).length + (pairing.forfeited?.length ?? 0)
  );
}

/** Keeps a pairing to the games that it needs, since a correction or an unvoided game can make those fewer, or more. */
export function fitted(terms: TournamentTerms, pairing: Pairing): Pairing {
  const set = pairing.result?.games ?? [];
  const needless = pairing.games.findIndex((_, place) => {
    const before = [...set, ...pairing.games.slice(set.length, place)];
    return place >= set.length && before.every(hasScore) && !needsMore(terms, before);
  });
  const cut = { ...pairing, needlessFrom: needless < 0 ? undefined : needless };
  const [missed] = pairing.forfeited ?? [];
  return missed ? { ...cut, forfeited: forfeitsToEnd(terms, cut, missed.score) } : cut;
}

/** The games that a pairing has forfeited, and all that it still needs, each with this score. */
export function forfeitsToEnd(terms: TournamentTerms, pairing: Pairing, score: Score): Result[] {
  const forfeited = [...(pairing.forfeited ?? [])];
  while (needsGame(terms, { ...pairing, forfeited })) forfeited.push({ score, forfeit: true });
  return forfeited;
}

function hasScore<Game extends Result | ScoredGame>(game: Game | null): game is Game & Result {
  return Boolean(game?.score);
}

function isSettled({ result }: Pairing): boolean {
  return result !== undefined && !result.isPartial;
}

/** From after those that were set, up to one that is yet to end or was not needed. */
function onlineGamesOf({ games, result, needlessFrom }: Pairing): ScoredGame[] {
  const needed = games.slice(result?.games?.length, needlessFrom);
  return needed.slice(0, [...needed, null].indexOf(null)) as ScoredGame[];
}

function hasVoid(pairing: Pairing): boolean {
  return onlineGamesOf(pairing).some(({ score }) => !score);
}

function endsWithNoPoint(games: readonly Result[]): boolean {
  return totalOf(games.slice(-1)).every((points) => points === 0);
}
