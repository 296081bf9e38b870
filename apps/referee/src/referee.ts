import { randomUUID } from 'node:crypto';
import { type FourfoldClient, type Game, isProblem } from '#client';
import type { RecordedGame } from './recorded-games.js';

const GAMES_AT_ONCE = 32;

type Players = readonly [first: FourfoldClient, second: FourfoldClient];

/** Plays every game through the API. Resolves with a sentence for each that ended otherwise than recorded. */
export async function findDisagreements(
  service: FourfoldClient,
  games: readonly RecordedGame[],
): Promise<string[]> {
  const register = async (): Promise<FourfoldClient> =>
    service.withToken((await service.register(`Referee ${randomUUID().slice(0, 8)}`)).token);
  const players: Players = [await register(), await register()];
  const waiting = games.values();
  const disagreements: string[] = [];

  const tables = Array.from({ length: GAMES_AT_ONCE }, async () => {
    for (const game of waiting) {
      const outcome = await play(players, game);
      if (outcome !== game.outcome)
        disagreements.push(`${game.source}: recorded ${game.outcome}, but got ${outcome}`);
    }
  });
  await Promise.all(tables);
  return disagreements.sort();
}

export async function play([first, second]: Players, { shape, moves }: RecordedGame): Promise<string> {
  let played = 0;
  try {
    const { id } = await first.createGame(shape);
    await second.joinGame(id);
    for (const column of moves) {
      await (played % 2 === 0 ? first : second).dropDisc(id, column);
      played++;
    }
    return outcomeOf(await first.game(id));
  } catch (error) {
    if (!isProblem(error, 'column-full', 'column-out-of-range', 'game-over', 'invalid-board')) throw error;
    const isLastMove = played === moves.length - 1 && error.code !== 'invalid-board';
    return isLastMove ? 'last-move-rejected' : `${error.code} after ${played} moves`;
  }
}

function outcomeOf({ result, first }: Game): string {
  if (!result) return 'ongoing';
  if (!result.winner) return 'draw';
  return result.winner === first ? 'first' : 'second';
}
