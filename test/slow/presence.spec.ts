import { expect, it } from '@jest/globals';
import { eventually } from '../support/eventually.js';
import { startService } from '../support/service.js';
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
      eventually(async () => expect(await other.admin.presence(id)).toEqual(presence));

    await becomes({ red: true, green: true });
    await becomes({ red: true, green: false });
    await stream.stop();
    expect(await other.admin.presence(id)).toEqual({ red: true, green: false });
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
      expect(await database.query('SELECT player_id AS id FROM presence')).toEqual([{ id: second.id }]),
    );
  },
  120_000,
);
