// What a club has going on beside its games: a webhook, and a tournament.

import { once } from 'node:events';
import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { FourfoldClient } from '../dist/libs/client/src/index.js';
import { atEnd, FOURFOLD, untilProjected } from './machine.js';

const PLAYERS = 64;
const PAUSE_MS = 20;

export async function beginEvening(url) {
  const service = new FourfoldClient({ url });
  const admin = service.asAdmin(FOURFOLD.environment.FOURFOLD_ADMIN_TOKEN);

  const receiver = createServer((request, response) =>
    request.resume().on('end', () => response.writeHead(204).end()),
  );
  await once(receiver.listen(0, '127.0.0.1'), 'listening');
  atEnd(() => receiver.close().closeAllConnections());
  await admin.createWebhook({ url: `http://127.0.0.1:${receiver.address().port}` });

  const { items } = await admin.enrol(Array.from({ length: PLAYERS }, (_, index) => `Pupil ${index}`));
  const players = new Map(items.map(({ id, token }) => [id, service.withToken(token)]));
  const { id } = await admin.createTournament({
    name: 'Evening',
    format: 'round-robin',
    showUpSeconds: 3600,
  });
  await admin.enter(id, [...players.keys()]);
  await admin.startTournament(id);

  /** One game after another, and 1 for each move. */
  async function* playTournament() {
    for (;;) {
      const { round } = await service.tournament(id);
      const open = (await service.pairings(id, { round })).items.filter(
        ({ finished, games }) => !finished && games.length > 0,
      );
      for (const { first, second, games } of open) {
        for (let turn = 0; turn < 7; turn++) {
          await players.get([first, second][turn % 2].id).dropDisc(games[0], 1 + (turn % 2));
          yield 1;
        }
      }
      // The last result is on its way to the tournament.
      for (let wait = 0; wait < 1000; wait += PAUSE_MS) yield 0;
    }
  }
  const tournament = playTournament();

  return {
    /** Resolves with how many moves it has made. */
    async playFor(seconds) {
      let moves = 0;
      for (
        const deadline = performance.now() + 1000 * seconds;
        performance.now() < deadline;
        await sleep(PAUSE_MS)
      )
        moves += (await tournament.next()).value;
      return moves;
    },
    async settle() {
      await untilProjected(url);
      for (;;) {
        const [{ lag, lastError }] = (await admin.webhooks()).items;
        if (lastError) throw new Error(lastError);
        if (lag === 0) return;
        await sleep(10);
      }
    },
  };
}
