import { seatedFrom } from './bracket.js';
import { leaversOf } from './forfeits.js';
import { type DueGame, dueGameOf, gamesOver, mostGames, needsGame } from './results.js';
import { gameIdOf, type Pairing, type Tournament } from './tournament.js';

/** A pairing that a withdrawal has left open. */
export interface Leaving {
  readonly pairing: number;
  readonly leavers: readonly string[];
  /** The game that it is playing, if it is. */
  readonly gameId?: string;
}

/** What a tournament's state calls for, in its pairings. */
export interface Agenda {
  readonly toStart: DueGame[];
  readonly toCallOff: string[];
  readonly leaving: Leaving[];
}

type Only = (pairing: Pairing) => boolean;

/** The games of which `workOn` must be told whether they are started. */
export function gamesToKnow(tournament: Tournament, only?: Only): string[] {
  return pairingsOf(tournament, only).flatMap((pairing) => unscoredGamesOf(tournament, pairing));
}

export function workOn(tournament: Tournament, started: ReadonlySet<string>, only?: Only): Agenda {
  const { terms, status, breakEndsAt } = tournament;
  const agenda: Agenda = { toStart: [], toCallOff: [], leaving: [] };
  const undone = new Set(tournament.undone);

  for (const pairing of pairingsOf(tournament, only)) {
    const isLive = status === 'running' && !undone.has(pairing);
    const isOpen = isLive && needsGame(terms, pairing) && !seatedFrom(tournament, pairing);
    const due = isOpen ? dueGameOf(tournament, pairing) : undefined;
    const gameId = due && started.has(due.gameId) ? due.gameId : undefined;
    const leavers = isOpen ? leaversOf(tournament, pairing) : [];

    if (leavers.length > 0) agenda.leaving.push({ pairing: pairing.id, leavers, gameId });
    else if (due && !gameId && !(breakEndsAt && gamesOver(pairing) === 0)) agenda.toStart.push(due);
    // Otherwise a game goes on even if it is not due, as a tie-break does while the game before it is voided.
    if (!isLive || pairing.result || pairing.forfeited)
      agenda.toCallOff.push(
        ...unscoredGamesOf(tournament, pairing).filter((id) => started.has(id) && id !== gameId),
      );
  }
  return agenda;
}

/** Without `only`, all that can have a game in play. */
function pairingsOf({ terms, pairings, undone }: Tournament, only?: Only): Pairing[] {
  if (only) return [...pairings.flat(), ...undone].filter(only);
  return [...pairings.slice(terms.format === 'knockout' ? 0 : -1).flat(), ...undone];
}

/** Only games that the organiser has set can make it pass over the next. */
function unscoredGamesOf(
  { id, terms }: Tournament,
  { id: pairing, games, result, second }: Pairing,
): string[] {
  if (terms.venue === 'board' || !second) return [];
  const length = result?.games ? mostGames(terms) - games.length : 1;
  return Array.from({ length }, (_, index) => gameIdOf(id, pairing, games.length + index));
}
