import { readId } from '#contract';
import { type Aggregate, idOf, streamOf } from '#event-store';
import { PLAYER } from '#players';
import { isEndedByAdmin } from './domain/adjudicate.js';
import { decideAgain, decideAsStored, forfeiter, isTimeOut } from './domain/decide-again.js';
import type { GameCancelled, GameCreated, GameDrawn, GameEvent, GameWon } from './domain/events.js';
import { evolve, replay } from './domain/evolve.js';
import type { Game } from './domain/game.js';
import { GameNotFound } from './domain/refusals.js';

export const GAME: Aggregate<Game, GameEvent> = {
  category: 'game',
  schemas: {
    PlayerJoined: {},
    DiscDropped: {},
    DrawOffered: {},
    DrawDeclined: {},
    RematchOffered: {},
    GameVoided: {},
    GameUnvoided: {},
    // Version 2 may have a clock, the computer or another player first, and 3 the perfect computer, a record or a tournament. Older code would misplay them.
    GameCreated: {
      upcasters: [(data: object) => data, (data: object) => data],
      versionNeeded({ clock, computer, first, playedAt, tournamentId }: GameCreated['data']) {
        if (computer === 'perfect' || playedAt || tournamentId) return 3;
        return (clock ?? computer ?? first) ? 2 : 1;
      },
    },
    // Version 2 may be an abort, or an admin's.
    GameCancelled: {
      upcasters: [(data: object) => data],
      versionNeeded: ({ reason }: GameCancelled['data']) =>
        reason === 'aborted' || reason === 'annulled' ? 2 : 1,
    },
    GameWon: { upcasters: [(data: object) => data], versionNeeded: versionOfResult },
    GameDrawn: {
      upcasters: [(data: object) => data],
      versionNeeded: (data: GameDrawn['data']) => (data.reason === 'timeout' ? 2 : versionOfResult(data)),
    },
  },
  evolve,
  evolveAll: (game, events) => replay(events, game),
  hasPlayer: ({ players }, playerId) => players.red === playerId || players.green === playerId,
  locate: (game) => ({ game }),

  async decideAgain(game, event, { id, by, schemaVersion, stateOf }) {
    const {
      gameId = id,
      rematchOf,
      playedAt,
      playerId,
      invited,
    } = event.type === 'GameCreated' ? event.data : {};
    if (gameId !== id) throw new Error('It names another game.');

    // Nobody else vouches for the players of a record, since they are not its actor.
    for (const player of playedAt ? [playerId, invited] : [])
      if (!(await stateOf(PLAYER, String(player))))
        throw new Error(`Player ${String(player)} is not registered.`);

    // Ever, and not now: a forfeit can cross with a reinstatement.
    const leaver =
      game && by.kind === 'system' && !isTimeOut(event) && !isEndedByAdmin(event) && forfeiter(game, event);
    if (leaver && !(await stateOf(PLAYER, leaver))?.hasDeparted)
      throw new Error(`Player ${leaver} was never suspended or erased.`);

    if (!rematchOf) return decideAsStored(game, event, by, schemaVersion);
    return decideAgain(await stateOf(GAME, rematchOf), event, by).map((decided) =>
      decided.type === 'RematchOffered' ? { ...decided, stream: streamOf(GAME, rematchOf) } : decided,
    );
  },
};

/**
 * Version 2 may be a draw on time, an adjudication, a record, or unrated for ending early. Older code would show or count those
 * wrongly. A summary does not say what was agreed, so an early ending of a game that was never rated has it too.
 */
function versionOfResult({ rated, moveCount, reason, playedAt }: (GameWon | GameDrawn)['data']): number {
  return (!rated && moveCount < 2) || reason === 'adjudication' || playedAt ? 2 : 1;
}

/** What was looked up by a game's id, which must exist. */
export function found<Value>(value: Value | null | undefined): Value {
  if (value === undefined || value === null) throw new GameNotFound();
  return value;
}

/** From the id as a client typed it. */
export function readGameId(text: string): string {
  return found(readId(text));
}

export function gameIdOf(stream: string): string {
  return idOf(GAME, stream);
}
