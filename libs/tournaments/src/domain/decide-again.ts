import type { Principal } from '#principal';
import { enter, withdraw } from './entries.js';
import { type NewPairing, toScore, type TournamentEvent } from './events.js';
import { forfeitPairing } from './forfeits.js';
import { cancel, endBreak, finish, nextRound, start, takeBackRound } from './rounds.js';
import { scoreGame } from './scoring.js';
import { setResult } from './set-result.js';
import { changeSettings, create } from './settings.js';
import type { Tournament } from './tournament.js';

/** What the command that must have caused this event gives, were it sent `by` them. `pairings` are those of the next round. */
export function decideAgain(
  id: string,
  tournament: Tournament | undefined,
  event: TournamentEvent & { readonly at: string },
  by: Principal,
  pairings: readonly NewPairing[],
): TournamentEvent[] {
  const [isAdmin, isSystem] = [by.kind === 'admin', by.kind === 'system'];
  if (event.type === 'TournamentCreated') return isAdmin && !tournament ? create(id, event.data) : [];
  if (!tournament) return [];
  const isAnother = (playerId: string): boolean => by.kind === 'player' && by.playerId !== playerId;

  switch (event.type) {
    case 'SettingsChanged':
      return isAdmin ? changeSettings(tournament, event.data) : [];
    case 'TournamentRenamed':
      return isAdmin ? [{ type: 'TournamentRenamed', data: {} }] : [];
    case 'PlayerEntered':
      return isAnother(event.data.playerId) || isSystem ? [] : enter(tournament, by, [event.data.playerId]);
    case 'PlayerWithdrawn':
      return isAnother(event.data.playerId) ? [] : withdraw(tournament, by, event.data.playerId);
    case 'TournamentStarted': {
      // Ratings are not in the log, so they are taken to be whatever explains the seeds.
      const ratings = new Map(event.data.seeds.map((playerId, index) => [playerId, -index]));
      return isAdmin ? start(tournament, ratings, event.data.edition) : [];
    }
    case 'RoundPaired': {
      const { latecomers, openings: claimed } = event.data;
      return by.kind === 'player'
        ? []
        : nextRound(tournament, by, pairings, latecomers, { seed: '', claimed });
    }
    case 'TournamentFinished':
      if (event.data.reason) return isAdmin ? finish(tournament) : [];
      return by.kind === 'player' ? [] : nextRound(tournament, by, pairings);
    case 'BreakEnded':
      return isSystem ? endBreak(tournament, Date.parse(event.at)) : [];
    case 'RoundTakenBack':
      return isAdmin ? takeBackRound(tournament) : [];
    case 'GameScored': {
      const { halves, ...report } = event.data;
      return isSystem ? scoreGame(tournament, { ...report, score: halves && toScore(halves) }) : [];
    }
    case 'ResultSet':
      return isAdmin ? setAgain(tournament, event) : [];
    case 'PairingForfeited':
      return isSystem ? forfeitPairing(tournament, event.data.pairing) : [];
    case 'TournamentCancelled':
      return isAdmin ? cancel(tournament) : [];
    case 'PairingsUndone':
      return [];
  }
}

function setAgain(
  tournament: Tournament,
  { data }: Extract<TournamentEvent, { type: 'ResultSet' }>,
): TournamentEvent[] {
  const games = data.games?.map(({ halves, moves }) => ({
    score: toScore(halves),
    forfeit: false,
    ...(moves && { moves }),
  }));
  const given = games ? { games } : { score: toScore(data.halves), forfeit: data.forfeit };
  return setResult(tournament, data.pairing, { ...given, cascade: true, isNoted: data.repeated }, (place) =>
    String(data.games?.[place]?.gameId),
  );
}
