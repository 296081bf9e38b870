import type { Principal } from '#principal';
import { enter, withdraw } from './entries.js';
import { type NewPairing, toScore, type TournamentEvent } from './events.js';
import { cancel, create, nextRound, start } from './rounds.js';
import { scoreGame, setResult } from './scoring.js';
import type { Tournament } from './tournament.js';

/** What the command that must have caused this event gives, were it sent `by` them. `pairings` are those of the next round. */
export function decideAgain(
  id: string,
  tournament: Tournament | undefined,
  event: TournamentEvent,
  by: Principal,
  pairings: readonly NewPairing[],
): TournamentEvent[] {
  const isAdmin = by.kind === 'admin';
  if (event.type === 'TournamentCreated') return isAdmin && !tournament ? create(id, event.data) : [];
  if (!tournament) return [];
  const isAnother = (playerId: string): boolean => by.kind === 'player' && by.playerId !== playerId;

  switch (event.type) {
    case 'PlayerEntered':
      return isAnother(event.data.playerId) || by.kind === 'system'
        ? []
        : enter(tournament, by, [event.data.playerId]);
    case 'PlayerWithdrawn':
      return isAnother(event.data.playerId) ? [] : withdraw(tournament, by, event.data.playerId);
    case 'TournamentStarted':
      // Ratings are not in the log, so they are taken to be whatever explains the seeds.
      return isAdmin
        ? start(
            tournament,
            new Map(event.data.seeds.map((playerId, index) => [playerId, -index])),
            event.data.rulesEdition,
          )
        : [];
    case 'RoundPaired':
    case 'TournamentFinished':
      return by.kind === 'player' ? [] : nextRound(tournament, by, pairings);
    case 'GameScored': {
      const { halves, ...report } = event.data;
      return by.kind === 'system'
        ? scoreGame(tournament, { ...report, score: halves && toScore(halves) })
        : [];
    }
    case 'ResultSet':
      return isAdmin
        ? setResult(tournament, event.data.pairing, {
            score: toScore(event.data.halves),
            forfeit: event.data.forfeit,
          })
        : [];
    case 'TournamentCancelled':
      return isAdmin ? cancel(tournament) : [];
  }
}
