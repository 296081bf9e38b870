import { ConnectionError, type Game } from '#client';
import { pagesOf } from '#contract';
import { opponentOf } from '#rules';
import { reader } from '../../state/accounts.js';
import { addDays } from '../../state/days.js';
import { OWN_ZONE } from '../../state/zone.js';
import type { GameRequest } from './draft.js';

/** A game that is recorded for that day already, and may be this one. It may be the mistake that a correction has replaced. The service compares a tournament's. */
export async function findSameGame(request: GameRequest, day: string): Promise<Game | undefined> {
  const filter = { player: request.first, from: day, to: addDays(day, 1), tz: OWN_ZONE, limit: 100 };
  try {
    for await (const { items } of pagesOf((cursor) => reader.value.games({ ...filter, cursor }))) {
      const same = items.find(
        (game) =>
          game.recorded && !game.tournamentId && (!game.voided || game.correctedBy) && isAlike(game, request),
      );
      if (same) return same;
    }
    return undefined;
  } catch (failure) {
    throw failure instanceof ConnectionError
      ? new Error('The server cannot be reached. Nothing was recorded.')
      : failure;
  }
}

function isAlike(game: Game, { first, second, winner, moves = [] }: GameRequest): boolean {
  const color = game.players.red?.id === first ? 'red' : 'green';
  const winners = { first: color, second: opponentOf(color), draw: null };
  const doMovesDiffer = moves.length > 0 && game.moves.length > 0 && String(moves) !== String(game.moves);
  return (
    game.players[opponentOf(color)]?.id === second &&
    game.result?.winner === winners[winner ?? 'draw'] &&
    !doMovesDiffer
  );
}
