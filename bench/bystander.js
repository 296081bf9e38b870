import { setTimeout as sleep } from 'node:timers/promises';

/** Two players who pause so long after each move, until the function that it resolves with is called. That gives the `start` and the `ms` of each move. */
export async function playBeside(service, pauseMs) {
  const players = [];
  for (const name of ['Ola', 'Jan']) players.push(service.withToken((await service.register(name)).token));
  const state = { isOver: false, moves: [] };
  const playing = (async () => {
    while (!state.isOver) {
      const { id } = await players[1].joinGame((await players[0].createGame({ rated: false })).id);
      for (let turn = 0; turn < 7; turn++) {
        const start = performance.now();
        await players[turn % 2].dropDisc(id, 1 + (turn % 2));
        state.moves.push({ start, ms: performance.now() - start });
        await sleep(pauseMs);
      }
    }
  })();
  return () => ((state.isOver = true), playing.then(() => state.moves));
}
