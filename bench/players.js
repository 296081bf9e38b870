import { Board, CLASSIC } from '../dist/libs/rules/src/index.js';
import { chooseColumn, Solver } from '../dist/libs/solver/src/index.js';
import { playOut } from '../test/support/positions.js';
import { seededRandom } from '../test/support/seed-games.js';

/** What the service gives a move. */
export const THINKING_MS = 1200;

const below = seededRandom(2026);

/** Of a level, or `random`. It has a table of its own, as on a thread of the service, and notes its `times`. */
export function playerAt(level, thinkingMs) {
  const [solver, times] = [new Solver(CLASSIC), []];
  function choose(moves) {
    if (level === 'random') {
      const open = [1, 2, 3, 4, 5, 6, 7].filter(
        (column) => moves.filter((other) => other === column).length < 6,
      );
      return open[below(open.length)];
    }
    const start = performance.now();
    const timeUsed = () => (performance.now() - start) / thinkingMs;
    const column = chooseColumn(level, CLASSIC, moves, { random: () => below(1e6) / 1e6, timeUsed, solver });
    times.push(performance.now() - start);
    return column;
  }
  return Object.assign(choose, { times, forget: () => solver.forget() });
}

/** A 7x6 game, for which neither remembers an earlier one. */
export function play(players) {
  const moves = [];
  for (const player of players) player.forget();
  return { moves, winner: players[playOut(Board.empty(CLASSIC), players, moves)] };
}
