import { expect, it } from '@jest/globals';
import { REST_MS } from '#event-store';
import { startService } from '../support/service.js';
import { listen } from '../support/streams.js';

it('a flag is seen coming by a node that would otherwise rest, since the log has been still for 15 seconds', async () => {
  const service = await startService();
  const [ola, jan] = [await service.register(), await service.register()];
  const { id, clock } = await service.play(ola, jan, [4, 4], { clock: { initialSeconds: 17 } });
  const spectator = await listen(service.anyone, (client) => client.watchGame(id));

  await spectator.hasHeard(null, 'GameWon');

  const deadline = Date.parse(clock.asOf) + clock.remainingMs.red;
  expect(Date.parse(spectator.updates[1].event.at) - deadline).toBeLessThan(REST_MS / 2);
});
