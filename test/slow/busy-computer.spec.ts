import { expect, it } from '@jest/globals';
import { createDatabase } from '../support/databases.js';
import { eventually } from '../support/eventually.js';
import { serve } from '../support/processes.js';
import { connectTo, environmentFor, FIRST_WINS, refusal, startService } from '../support/service.js';

it('the computer makes the move that it was thinking of when its node was killed', async () => {
  const environment = environmentFor(await createDatabase());
  const node = await serve(environment);
  const player = await (await connectTo(node.url)).register();
  const { id } = await player.dropDisc((await player.createGame({ computer: 'hard' })).id, 4);
  await node.kill('SIGKILL');

  const { anyone } = await connectTo((await serve(environment)).url);
  await eventually(async () => expect((await anyone.game(id)).moves).toHaveLength(2));
});

it('an analysis is turned away when the queue is full, but not one that is cached', async () => {
  const service = await startService();
  const [ola, jan] = [await service.register(), await service.register()];
  const games = await Promise.all(Array.from({ length: 6 }, () => service.play(ola, jan, FIRST_WINS)));
  await ola.analysis(games[0].id);

  const replies = await Promise.all(games.map(({ id }) => refusal(ola.analysis(id))));

  expect([replies[0], replies.toSorted()]).toEqual([
    'accepted',
    [...Array(2).fill('503 unavailable'), ...Array(4).fill('accepted')],
  ]);
});
