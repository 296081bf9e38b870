import { type Score, toHalves, type TournamentEvent } from './events.js';
import { forfeitsToEnd, needsGame, resultsOf } from './results.js';
import { findPairing, type Pairing, seats, type Tournament } from './tournament.js';

/** The players of a pairing who have withdrawn. In edition 1 they play it to its end all the same. */
export function leaversOf({ entries, rulesEdition }: Tournament, { first, second }: Pairing): string[] {
  const leavers = entries.filter(
    ({ playerId, withdrawn }) => withdrawn && (playerId === first || playerId === second),
  );
  return rulesEdition > 1 ? leavers.map(({ playerId }) => playerId) : [];
}

/** A player who has withdrawn forfeits each game that their pairing still needs. */
export function forfeitPairing(tournament: Tournament, id: number): TournamentEvent[] {
  const pairing = findPairing(tournament, id);
  const leavers = pairing && tournament.status === 'running' ? leaversOf(tournament, pairing) : [];
  if (!pairing || leavers.length === 0 || !needsGame(tournament.terms, pairing)) return [];

  const score: Score = [
    Number(!leavers.includes(pairing.first)),
    Number(!leavers.includes(String(pairing.second))),
  ];
  const games = forfeitsToEnd(tournament.terms, pairing, score).length;
  return [{ type: 'PairingForfeited', data: { pairing: id, games, halves: toHalves(score) } }];
}

/** After a forfeit in this pairing: those of its players who have now forfeited twice running are withdrawn. */
export function withdrawals(tournament: Tournament, { first, second, round }: Pairing): TournamentEvent[] {
  if (tournament.status !== 'running' || round !== tournament.pairings.length) return [];
  return tournament.entries
    .filter(({ playerId, withdrawn }) => !withdrawn && [first, second].includes(playerId))
    .filter(({ playerId }) => hasForfeitedTwice(tournament, playerId))
    .map(({ playerId }) => ({ type: 'PlayerWithdrawn', data: { playerId, reason: 'forfeits' } }));
}

/** After a correction of this pairing: those whom only its wrong result had withdrawn are entered again. */
export function returns(tournament: Tournament, { first, second }: Pairing): TournamentEvent[] {
  if (tournament.status !== 'running' || tournament.rulesEdition === 1) return [];
  return tournament.entries
    .filter(({ playerId, isForForfeits }) => isForForfeits && [first, second].includes(playerId))
    .filter(
      ({ playerId }) => !forfeitsOf(tournament, playerId).some((is, index, all) => is && all[index - 1]),
    )
    .map(({ playerId }) => ({ type: 'PlayerEntered', data: { playerId } }));
}

function hasForfeitedTwice(tournament: Tournament, playerId: string): boolean {
  const forfeits = forfeitsOf(tournament, playerId);
  return forfeits.at(-1) === true && forfeits.at(-2) === true;
}

/** For each of a player's results, whether they stayed away. */
function forfeitsOf({ pairings }: Tournament, playerId: string): boolean[] {
  return pairings
    .flat()
    .filter(seats(playerId))
    .flatMap((pairing) => {
      if (!pairing.second) return [];
      const seat = pairing.first === playerId ? 0 : 1;
      return resultsOf(pairing).map(({ score, forfeit }) => forfeit && score[seat] === 0);
    });
}
