import { describe, expect, it } from '@jest/globals';
import { keepPlaying, rebuilt } from '../support/admin.js';
import { atEnd } from '../support/cleanup.js';
import { startBusyClub } from '../support/club.js';
import { runSql } from '../support/databases.js';
import { eventually } from '../support/eventually.js';
import { findPostgres, startReplica } from '../support/local-postgres.js';
import { startOwnPostgres } from '../support/programs.js';
import { FIRST_WINS, startService } from '../support/service.js';

describe('a dashboard with a connection of its own', () => {
  it('sees every row all through a rebuild', async () => {
    const { admin, location } = await startBusyClub(10_000);
    const read = () =>
      runSql(
        location.url,
        'SELECT (SELECT count(*) FROM reporting.results) AS games, sum(rating) FROM reporting.standings',
      );
    const before = await read();
    let [isRebuilding, reads] = [true, 0];

    const rebuilding = rebuilt(admin, 'rankings').finally(() => (isRebuilding = false));
    for (; isRebuilding; reads++) expect(await read()).toEqual(before);
    await rebuilding;

    expect([Number(before[0].games) > 200, reads > 1]).toEqual([true, true]);
    expect(await read()).toEqual(before);
  }, 120_000);
});

it('a streaming replica has every view, through play and a rebuild, as the primary has it', async () => {
  const primary = await startOwnPostgres();
  const service = await startService({ location: primary });
  const replica = await startReplica(findPostgres(), primary);
  atEnd(replica.stop);
  const views = await runSql(primary.url, `SELECT viewname FROM pg_views WHERE schemaname = 'reporting'`);
  const readAll = ({ url }) =>
    Promise.all(
      views.map(({ viewname }) =>
        runSql(url, `SELECT * FROM reporting.${viewname} AS row ORDER BY row::text`),
      ),
    );

  const { id } = await service.admin.createTournament({ name: 'Cup', format: 'swiss', venue: 'board' });
  await service.admin.enter(id, [(await service.register()).id, (await service.register()).id]);
  await service.admin.startTournament(id);
  await service.admin.setResult(id, 1, { score: [1, 0] });
  await service.play(await service.registerBot(), await service.registerBot(), FIRST_WINS);
  await service.admin.createGroup({ name: '7b', players: [(await service.register()).id] });
  await service.admin.createSeason({ name: 'Spring', from: '2026-03-01', to: '2026-06-01' });

  const playing = keepPlaying(service);
  await playing.more(20);
  for (const name of ['rankings', 'tournaments'])
    await Promise.all([rebuilt(service.admin, name), readAll(replica)]);
  await playing.more(5).then(playing.stop);
  await service.anyone.ranking();

  const rows = await readAll(primary);
  expect(rows.map(({ length }) => length > 0)).toEqual(Array(13).fill(true));
  await eventually(async () => expect(await readAll(replica)).toEqual(rows));
  expect(await runSql(replica.url, 'SELECT pg_is_in_recovery()')).toEqual([{ pg_is_in_recovery: true }]);
}, 120_000);
