import { DEFAULT_POINTS, type Outcome } from '#contract';
import { giveWay } from '#event-store';
import { FOR_OPPONENT, type Game } from './fold/game.js';
import { sortInTurns } from './ranks.js';

interface Player {
  readonly id: string;
  points: number;
  readonly pairs: Map<Player, Pair>;
}

/** The games of two players, from the side of the first. */
export interface Pair {
  readonly player: Player;
  readonly opponent: Player;
  wins: number;
  draws: number;
  losses: number;
  shortWins: number;
}

/** Each pair once, from the side that won more. The largest lead comes first, and among equal ones, the most games.
 * A result with no moves is left out: an organiser has vouched for it. */
export async function pairsOf(games: readonly Game[]): Promise<Pair[]> {
  const players = new Map<string, Player>();
  function playerOf(id: string): Player {
    const player = players.get(id) ?? { id, points: 0, pairs: new Map() };
    players.set(id, player);
    return player;
  }

  for (const [index, { first, second, outcome, moves, board }] of games.entries()) {
    if (index % 200 === 0) await giveWay();
    if (moves === null) continue;
    const isShort = moves <= 2 * (Number(board.split('x')[2]) + 1);
    count(playerOf(first), playerOf(second), outcome, isShort);
    count(playerOf(second), playerOf(first), FOR_OPPONENT[outcome], isShort);
  }

  const pairs: Pair[] = [];
  for (const player of players.values()) {
    for (const pair of player.pairs.values())
      if ((leadOf(pair) || byId(pair.opponent, player)) > 0) pairs.push(pair);
    player.pairs.clear();
    await giveWay();
  }
  return sortInTurns(
    pairs,
    (a, b) =>
      leadOf(b) - leadOf(a) ||
      gamesOf(b) - gamesOf(a) ||
      byId(a.player, b.player) ||
      byId(a.opponent, b.opponent),
  );
}

export function gamesOf({ wins, draws, losses }: Pair): number {
  return wins + draws + losses;
}

export function shareOfPoints({ player, wins, draws }: Pair): number {
  return (DEFAULT_POINTS.win * wins + DEFAULT_POINTS.draw * draws) / player.points;
}

function count(player: Player, opponent: Player, outcome: Outcome, isShort: boolean): void {
  const pair = player.pairs.get(opponent) ?? { player, opponent, wins: 0, draws: 0, losses: 0, shortWins: 0 };
  player.pairs.set(opponent, pair);
  pair[({ win: 'wins', draw: 'draws', loss: 'losses' } as const)[outcome]]++;
  if (isShort && outcome === 'win') pair.shortWins++;
  player.points += DEFAULT_POINTS[outcome];
}

function leadOf({ wins, losses }: Pair): number {
  return wins - losses;
}

function byId(a: Player, b: Player): number {
  return Number(a.id > b.id) - Number(a.id < b.id);
}
