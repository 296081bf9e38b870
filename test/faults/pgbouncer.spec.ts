import { expect, it } from '@jest/globals';
import { exported, keepPlaying, rebuilt, verified } from '../support/admin.js';
import { doEverything } from '../support/club.js';
import { command } from '../support/command.js';
import { createDatabase, runSql } from '../support/databases.js';
import { serve } from '../support/processes.js';
import { startPgBouncer } from '../support/programs.js';
import { connectTo, environmentFor } from '../support/service.js';
import { listen } from '../support/streams.js';

const SESSION = `SELECT current_setting('statement_timeout') AS statement, current_setting('synchronous_commit') AS commit,
                        current_setting('enable_sort') AS sort, (SELECT count(*)::integer FROM pg_prepared_statements) AS prepared,
                        pg_sleep(0.2)`;

it('two nodes migrate, play, stream, rebuild, verify and import through PgBouncer, and leave no lock, setting or prepared statement', async () => {
  const [direct, copy] = [await createDatabase(), await createDatabase()];
  const bouncer = await startPgBouncer(direct.url);
  const environment = { ...environmentFor(bouncer), FOURFOLD_POOL_SIZE: '10' };
  const processes = await Promise.all([serve(environment), serve(environment)]);
  const [here, there] = await Promise.all(processes.map(({ url }) => connectTo(url)));

  const playing = [here, there].map((node) => keepPlaying(node, 3));
  const { jan, live } = await doEverything(here);
  const spectator = await listen(there.anyone, (client) => client.watchGame(live.id, { after: 3 }));
  await jan.dropDisc(live.id, 4);
  await spectator.hasHeard('DiscDropped');
  await Promise.all([rebuilt(here.admin, 'games'), rebuilt(there.admin, 'rankings')]);
  expect((await verified(there.admin)).findings).toEqual([]);
  await Promise.all(playing.map(({ stop }) => stop()));

  const copyThroughBouncer = Object.assign(new URL(bouncer.url), {
    pathname: new URL(copy.url).pathname,
  }).href;
  const file = (await exported(here.admin)).join('\n');
  expect((await command(['import', '-'], environmentFor({ url: copyThroughBouncer })).pipe(file)).code).toBe(
    0,
  );

  await Promise.all(processes.map(({ kill }) => kill('SIGTERM')));
  const ownLocks = `SELECT FROM pg_locks JOIN pg_database ON oid = database WHERE locktype = 'advisory' AND datname = current_database()`;
  expect(await runSql(direct.url, ownLocks)).toEqual([]);
  expect(await Promise.all([1, 2, 3].map(() => runSql(bouncer.url, SESSION)))).toMatchObject(
    Array(3).fill([{ statement: '0', commit: 'on', sort: 'on', prepared: 0 }]),
  );
}, 120_000);
