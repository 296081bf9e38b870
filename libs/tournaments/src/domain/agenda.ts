import { seatedFrom } from './bracket.js';
import { leaversOf } from './forfeits.js';
import { type DueGame, dueGameOf, gamesOver, isFinished, mostGames, needsGame } from './results.js';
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
    const isLive = status === 'running' && !undone.has(pairing) && !isFinished(terms, pairing);
    const isOpen = isLive && needsGame(terms, pairing) && !seatedFrom(tournament, pairing);
    const leavers = isLive ? leaversOf(tournament, pairing) : [];
    // A game can go on though it is not due, as a tie-break does while the game before it is voided.
    const mayGoOn = isOpen || (isLive && leavers.length === 0 && !pairing.forfeited);
    const next = gameIdOf(tournament.id, pairing.id, gamesOver(pairing));
    const gameId = mayGoOn && started.has(next) ? next : undefined;
    const due = isOpen ? dueGameOf(tournament, pairing) : undefined;

    if (isOpen && leavers.length > 0) agenda.leaving.push({ pairing: pairing.id, leavers, gameId });
    else if (due && !gameId && !(breakEndsAt && gamesOver(pairing) === 0)) agenda.toStart.push(due);
    agenda.toCallOff.push(
      ...unscoredGamesOf(tournament, pairing).filter((id) => started.has(id) && id !== gameId),
    );
  }
  return agenda;
}

/** Past rounds too, since a slow node can start a game of one. */
function pairingsOf({ pairings, undone }: Tournament, only: Only = () => true): Pairing[] {
  return [...pairings.flat(), ...undone].filter(only);
}

/** Any of them can be in play, since a result that was set, and changed again, may have passed over the others. */
function unscoredGamesOf({ id, terms }: Tournament, { id: pairing, games, second }: Pairing): string[] {
  if (terms.venue === 'board' || !second) return [];
  return Array.from({ length: mostGames(terms) }, (_, place) => place)
    .filter((place) => !games[place])
    .map((place) => gameIdOf(id, pairing, place));
}
