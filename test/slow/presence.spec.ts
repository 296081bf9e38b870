import { expect, it } from '@jest/globals';
import { setTimeout as sleep } from 'node:timers/promises';
import { REST_MS } from '#event-store';
import { eventually } from '../support/eventually.js';
import { ADMIN_TOKEN, refusal, startService } from '../support/service.js';
import { listen } from '../support/streams.js';

it.concurrent(
  'a stream counts for as long as it is held, and a request for 15 seconds',
  async () => {
    const service = await startService();
    const other = service.location.url ? await startService({ location: service.location }) : service;
    const [ola, jan] = [await service.register(), await service.register()];
    const { id } = await service.play(ola, jan);
    const stream = await listen(ola, (client) => client.watchMyGames());
    await jan.me();
    const becomes = (presence) =>
      eventually(async () =>
        expect(await other.anyone.withToken(ADMIN_TOKEN).presence(id)).toEqual(presence),
      );

    await becomes({ red: true, green: true });
    await becomes({ red: true, green: false });
    await stream.stop();
    expect(await other.anyone.withToken(ADMIN_TOKEN).presence(id)).toEqual({ red: true, green: false });
    await becomes({ red: false, green: false });
  },
  120_000,
);

it.concurrent(
  'a node that starts forgets old sightings, but for those that may decide a no-show',
  async () => {
    const service = await startService();
    const [first, second, idle] = [
      await service.register(),
      await service.register(),
      await service.register(),
    ];
    const { id } = await service.admin.createTournament({ name: 'Cup', format: 'knockout' });
    await service.admin.enter(id, [first.id, second.id]);
    await service.admin.startTournament(id);
    await service.anyone.games();
    await Promise.all([first.me(), second.me(), idle.me()]);

    const later = await service.restart(({ database }) =>
      database.query(`UPDATE presence SET seen_at = seen_at - interval '2 minutes'`),
    );

    await later.restart(async ({ database }) =>
      // After an opening, either may be the one who waits.
      expect(await database.query('SELECT player_id AS id FROM presence ORDER BY id')).toEqual([
        { id: first.id },
        { id: second.id },
      ]),
    );
  },
  120_000,
);

it.concurrent(
  'a second player who comes late wakes a node that rests, since the log has been still',
  async () => {
    const service = await startService();
    const [first, second] = [await service.register(), await service.register()];
    const cup = await service.admin.createTournament({ name: 'Cup', format: 'knockout', showUpSeconds: 17 });
    await service.admin.enter(cup.id, [first.id, second.id]);
    await service.admin.startTournament(cup.id);
    const [{ id }] = (await service.anyone.games()).items;
    const spectator = await listen(service.anyone, (client) => client.watchGame(id));
    await eventually(async () => expect(await refusal(first.dropDisc(id, 99))).toBe('409 game-over'));
    // Long enough for the node to have gone back to rest.
    await sleep(1000);

    const cameAt = Date.now();
    await second.me();

    await spectator.hasHeard(null, 'GameWon');
    expect(Date.parse(spectator.updates[1].event.at) - cameAt).toBeLessThan(REST_MS / 2);
  },
  120_000,
);
