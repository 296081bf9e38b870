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
    .filter(({ playerId }) => hasForfeitedTwice(tournament.pairings.flat(), playerId))
    .map(({ playerId }) => ({ type: 'PlayerWithdrawn', data: { playerId, reason: 'forfeits' } }));
}

/** After results were changed or taken back: those who were withdrawn for two forfeits that no longer stand are entered again. */
export function returns({ status, rulesEdition, entries, pairings }: Tournament): TournamentEvent[] {
  if (status !== 'running' || rulesEdition === 1) return [];
  // The forfeits that came of the withdrawal itself are no ground for it.
  const upTo = (playerId: string, last: number): Pairing[] =>
    pairings
      .slice(0, last)
      .flatMap((round) => round.filter(seats(playerId)))
      .map((pairing) => (pairing.round === last ? { ...pairing, forfeited: undefined } : pairing));
  return entries
    .filter(
      ({ playerId, forfeitedOutIn: round }) => round && !hasForfeitedTwice(upTo(playerId, round), playerId),
    )
    .map(({ playerId }) => ({ type: 'PlayerEntered', data: { playerId } }));
}

function hasForfeitedTwice(pairings: readonly Pairing[], playerId: string): boolean {
  const forfeits = forfeitsOf(pairings, playerId);
  return forfeits.at(-1) === true && forfeits.at(-2) === true;
}

/** For each of a player's results, whether they stayed away. */
function forfeitsOf(pairings: readonly Pairing[], playerId: string): boolean[] {
  return pairings.filter(seats(playerId)).flatMap((pairing) => {
    if (!pairing.second) return [];
    const seat = pairing.first === playerId ? 0 : 1;
    return resultsOf(pairing).map(({ score, forfeit }) => forfeit && score[seat] === 0);
  });
}
