import { addGame, countsView, noSums } from '../game-counts.js';
import { afterOutcome, NO_GAMES, type Tally } from '../standing.js';
import { outcomeFor, type Seat, seatOf } from './game.js';
import type { RatedGames } from './rated-games.js';

type PlayerRecord = Record<Seat | 'overall', Tally> & {
  meanLength: number | null;
  lastPlayedAt: string | null;
};

/** A player's games, or only those against one opponent. */
export async function recordOf(
  games: RatedGames,
  playerId: string,
  opponentId?: string,
): Promise<PlayerRecord> {
  const tallies = { overall: NO_GAMES, first: NO_GAMES, second: NO_GAMES };
  const sums = noSums();
  let last: number | undefined;

  await games.walk([0, games.length], (game) => {
    const seat = seatOf(game, playerId);
    if (!seat || (opponentId && game[seat === 'first' ? 'second' : 'first'] !== opponentId)) return;
    for (const which of ['overall', seat] as const)
      tallies[which] = afterOutcome(tallies[which], outcomeFor(game, seat));
    addGame(sums, game);
    last = game.playedAt;
  });
  return {
    ...tallies,
    meanLength: countsView(sums).meanLength,
    lastPlayedAt: last === undefined ? null : new Date(last).toISOString(),
  };
}
