// See docs/performance.md for the method.
import { connectClients } from './load.js';
import { createDatabase, FOURFOLD, startProcess, withPostgres } from './machine.js';
import { percentile, table } from './report.js';

const FIRST_TIMED = 9400;
const LAST_TIMED = 9900;
const MOVES_A_TURN = 25;

/** Resolves with a function that makes the next move, and resolves with how long it took. */
async function playerOn(postgres, columns, rows) {
  const { url } = await startProcess(FOURFOLD, await createDatabase(postgres));
  const [{ post, tokens }] = await connectClients(url, 1);
  let game;

  // Columns are filled one by one, which completes no line of this length before the last of them.
  return async () => {
    if (!game || game.moves.length === (columns - 1) * rows) {
      const { id } = await post('/v1/games', tokens[0], { columns, rows, connect: columns });
      game = await post(`/v1/games/${id}/join`, tokens[1], {});
    }
    const [played, start] = [game.moves.length, performance.now()];
    game = await post(`/v1/games/${game.id}/moves`, tokens[played % 2], {
      column: 1 + Math.floor(played / rows),
    });
    return performance.now() - start;
  };
}

await withPostgres(async (postgres) => {
  const players = [await playerOn(postgres, 7, 6), await playerOn(postgres, 100, 100)];
  const times = players.map(() => []);

  while (times[1].length < LAST_TIMED) {
    for (const [index, move] of players.entries()) {
      for (let count = 0; count < MOVES_A_TURN; count++) times[index].push(await move());
    }
  }

  const rows = [0.5, 0.99].map((share) => {
    const [classic, large] = times.map((all) => percentile(all.slice(FIRST_TIMED), share));
    return [`p${100 * share}`, ...[classic, large, large / classic].map((figure) => figure.toFixed(2))];
  });
  console.log(table(['A move, in ms', '7x6', '100x100', 'ratio'], rows));
});
