import type { Aggregate, Past } from '#event-store';
import { type Game, GAME } from '#games';
import { PLAYER } from '#players';
import { decideAgain } from './domain/decide-again.js';
import { isSameScore, toScore, type TournamentEvent } from './domain/events.js';
import { evolve } from './domain/evolve.js';
import { openingOf } from './domain/openings.js';
import { gameIdOf, type Tournament } from './domain/tournament.js';
import { reportOf } from './game-report.js';
import type { Pairer } from './pairer.js';

/** Its name is the text of its first event. */
export const TOURNAMENT = { category: 'tournament' };

/** For a version that only added fields which may be left out. */
const unchanged = (data: object): object => data;

export function tournamentAggregate(pairer: Pairer): Aggregate<Tournament, TournamentEvent> {
  return {
    ...TOURNAMENT,
    schemas: {
      TournamentCreated: {
        upcasters: [
          (data: object): object => ({ ...data, breakSeconds: 0, countResults: false, openings: 'none' }),
        ],
      },
      SettingsChanged: {},
      TournamentRenamed: {},
      PlayerEntered: {},
      PlayerWithdrawn: {},
      TournamentStarted: { upcasters: [(data: object): object => ({ ...data, edition: 1 })] },
      RoundPaired: { upcasters: [unchanged] },
      BreakEnded: {},
      RoundTakenBack: {},
      PairingsUndone: {},
      GameScored: {},
      ResultSet: { upcasters: [unchanged] },
      PairingForfeited: {},
      TournamentFinished: { upcasters: [unchanged] },
      TournamentCancelled: {},
    },
    evolve,

    async decideAgain(tournament, event, past) {
      await requireCause(tournament, event, past);
      const paired = tournament && pairedFrom(tournament, event);
      return decideAgain(
        past.id,
        tournament,
        event,
        past.by,
        paired ? await pairer.pairNextRound(paired) : [],
      );
    },
  };
}

/** The tournament as the pairing saw it, if this event came of one. */
function pairedFrom(tournament: Tournament, { type, data }: TournamentEvent): Tournament | undefined {
  if (type === 'TournamentFinished') return data.reason ? undefined : tournament;
  if (type !== 'RoundPaired') return undefined;
  const { entries } = tournament;
  return { ...tournament, entries: entries.slice(0, entries.length - (data.latecomers ?? 0)) };
}

/** What the event says of another stream. */
async function requireCause(
  tournament: Tournament | undefined,
  { type, data }: TournamentEvent,
  { id, stateOf }: Past,
): Promise<void> {
  if (type === 'PlayerEntered' && !(await stateOf(PLAYER, data.playerId)))
    throw new Error(`Player ${data.playerId} is not registered.`);
  if (
    type === 'PlayerWithdrawn' &&
    data.reason === 'departed' &&
    !(await stateOf(PLAYER, data.playerId))?.hasDeparted
  )
    throw new Error(`Player ${data.playerId} was never suspended or erased.`);
  if (type !== 'GameScored') return;

  const game = await stateOf(GAME, gameIdOf(id, data.pairing, data.game));
  const isTrue = (candidate: Game): boolean => {
    const { score, forfeit } = reportOf(candidate) ?? {};
    return forfeit === data.forfeit && isSameScore(score, data.halves && toScore(data.halves));
  };
  if (
    game?.tournament?.id !== id ||
    game.version < data.gameVersion ||
    !asItMayHaveStood(game, data.gameVersion).some(isTrue)
  )
    throw new Error('No game of this tournament has ended so.');
  if (tournament && String(game.opening) !== String(openingOf(tournament, data.pairing, data.game)))
    throw new Error('That game did not begin from the opening that its round has.');
}

/** A void, or the undoing of one, can cross with the word of a game. */
function asItMayHaveStood(game: Game, version: number): Game[] {
  return game.status === 'finished' && game.version > version
    ? [game, { ...game, voided: !game.voided }]
    : [game];
}
