import type { Outcome } from '#contract';
import { giveWay } from '#event-store';
import { type CountedGame, FOR_OPPONENT } from './queries/counted-games.js';
import { sortInTurns } from './ranks.js';
import { POINTS } from './standing.js';

/** One player's games with one opponent. */
interface Side extends Record<Outcome, number> {
  readonly playerId: string;
  readonly opponentId: string;
  shortWins: number;
}

export interface Pair extends Readonly<Side> {
  readonly games: number;
  readonly shareOfPoints: number;
}

/** Each pair once, from the side that won more. The largest lead comes first, and among equal ones, the most games. */
export async function pairsOf(slices: AsyncIterable<readonly CountedGame[]>): Promise<Pair[]> {
  const sides = new Map<string, Side>();
  const points = new Map<string, number>();

  function note(playerId: string, opponentId: string, outcome: Outcome, isShort: boolean): void {
    const side = sides.get(playerId + opponentId) ?? {
      playerId,
      opponentId,
      win: 0,
      draw: 0,
      loss: 0,
      shortWins: 0,
    };
    side[outcome]++;
    if (isShort && outcome === 'win') side.shortWins++;
    sides.set(playerId + opponentId, side);
    points.set(playerId, (points.get(playerId) ?? 0) + POINTS[outcome]);
  }
  for await (const games of slices) {
    for (const [, playerId, opponentId, outcome, moves, , board] of games) {
      const isShort = moves <= 2 * (Number(board.split('x')[2]) + 1);
      note(playerId, opponentId, outcome, isShort);
      note(opponentId, playerId, FOR_OPPONENT[outcome], isShort);
    }
  }

  const pairs: Pair[] = [];
  for (const side of sides.values()) {
    const { playerId, opponentId, win, draw, loss } = side;
    if (win < loss || (win === loss && playerId > opponentId)) continue;
    const shareOfPoints = (POINTS.win * win + POINTS.draw * draw) / Number(points.get(playerId));
    pairs.push({ games: win + draw + loss, shareOfPoints, ...side });
    await giveWay();
  }
  return sortInTurns(
    pairs,
    (a, b) =>
      b.win - b.loss - (a.win - a.loss) ||
      b.games - a.games ||
      (a.playerId + a.opponentId < b.playerId + b.opponentId ? -1 : 1),
  );
}
