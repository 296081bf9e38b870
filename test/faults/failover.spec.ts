import { describe, expect, it } from '@jest/globals';
import { setTimeout as sleep } from 'node:timers/promises';
import { verified } from '../support/admin.js';
import { createDatabase, runSql } from '../support/databases.js';
import { eventually } from '../support/eventually.js';
import { scrape } from '../support/metrics.js';
import { fourfold, serve } from '../support/processes.js';
import { startOwnPostgres } from '../support/programs.js';
import { startProxy } from '../support/proxy.js';
import { connectTo, environmentFor, refusal } from '../support/service.js';
import { startStandby } from '../support/standby.js';
import { listen } from '../support/streams.js';

async function startNode(url) {
  const node = await serve({ ...environmentFor({ url }), FOURFOLD_POOL_SIZE: '10', LOG_LEVEL: 'error' });
  return { ...node, ...(await connectTo(node.url, { retries: 5 })) };
}

/** `keep` fixes a state of the database, and `goBack` puts that at its address, with no pause in between. */
const LOSSES = {
  async 'a replica that fell behind is promoted'() {
    const primary = await startOwnPostgres();
    const [address, standby] = [await startProxy(primary.url), await startStandby(primary)];
    return {
      url: address.url,
      keep: () => standby.fallBehind(),
      goBack: () => standby.promote().then(() => address.leadTo(standby.url)),
    };
  },
  async 'a backup is restored, and no connection breaks'() {
    const { url } = await createDatabase();
    const tables = async () =>
      (await runSql(url, `SELECT tablename FROM pg_tables WHERE schemaname = 'public'`)).map(
        ({ tablename }) => tablename,
      );
    const forEach = async (sql) => (await tables()).map(sql).join(';');
    const inserts = async () =>
      (
        await runSql(
          url,
          `SELECT format('INSERT INTO %1$I (%2$s) TABLE backup.%1$I', table_name,
                         string_agg(quote_ident(column_name), ',' ORDER BY ordinal_position)) AS sql
             FROM information_schema.columns WHERE table_schema = 'backup' GROUP BY table_name`,
        )
      ).map(({ sql }) => sql);
    return {
      url,
      // Generated columns cannot be put back.
      keep: async () =>
        runSql(
          url,
          `BEGIN ISOLATION LEVEL REPEATABLE READ; CREATE SCHEMA backup;
          ${await forEach((table) => `CREATE TABLE backup.${table} AS TABLE ${table}`)};
          ALTER TABLE backup.game_rows DROP finished_at, DROP voided; COMMIT`,
        ),
      goBack: () =>
        eventually(async () =>
          runSql(
            url,
            `SET session_replication_role = replica; TRUNCATE ${(await tables()).join()};
            ${(await inserts()).join(';')}`,
          ),
        ),
    };
  },
};

describe.each(Object.keys(LOSSES))('when %s under a running node', (kind) => {
  it('a lost player is unknown, streams end or are right, and the log verifies', async () => {
    const { url, keep, goBack } = await LOSSES[kind]();
    const node = await startNode(url);
    const [ola, jan] = [await node.register(), await node.register()];
    const { id } = await node.play(ola, jan, [4, 4]);
    const spectator = await listen(node.anyone, (client) => client.watchGame(id));
    await keep();
    await ola.dropDisc(id, 1);
    await jan.dropDisc(id, 1);
    const lost = await node.register();
    await lost.me();
    await spectator.hasHeard(null, 'DiscDropped', 'DiscDropped');

    await goBack();

    expect(await refusal(lost.createGame())).toBe('401 unauthenticated');
    expect(await refusal(ola.createGame({ opponent: lost.id }))).toBe('404 player-not-found');
    const newcomer = await listen(node.anyone, (client) => client.watchGame(id));
    await newcomer.hasHeard(null);
    await ola.dropDisc(id, 7);
    await eventually(() =>
      expect(newcomer.updates.map(({ game }) => game.moves)).toEqual([
        [4, 4],
        [4, 4, 7],
      ]),
    );
    expect(await spectator.ended).toMatchObject({ code: 'invalid-request' });

    expect((await verified(node.admin)).findings).toEqual([]);
    expect((await scrape(node.url)).fourfold_log_losses_total).toBeGreaterThan(0);
    expect(node.output.stderr).toContain('The log has lost events');
  });
});

describe('a standby', () => {
  it('at the address for three seconds leaves no connection behind', async () => {
    const primary = await startOwnPostgres();
    const address = await startProxy(primary.url);
    const node = await startNode(address.url);
    const standby = await startStandby(primary);
    const { anyone, register } = await connectTo(node.url);
    const players = await Promise.all(Array.from({ length: 10 }, () => register()));
    const round = () =>
      Promise.all(players.flatMap((player) => [player.createGame(), player.ranking()]).map(refusal));

    address.leadTo(standby.url);
    for (const until = Date.now() + 3000; Date.now() < until; await sleep(100)) await round();
    expect(await refusal(anyone.readiness())).toBe('503 unavailable');
    address.leadNewTo(primary.url);

    await eventually(() => anyone.readiness());
    for (let count = 0; count < 5; count++) expect(await round()).toEqual(Array(20).fill('accepted'));
  });

  it('is no database to start on, and one sentence says so', async () => {
    const primary = await startOwnPostgres();
    await (await startNode(primary.url)).kill('SIGTERM');

    expect(await fourfold(['serve'], environmentFor(await startStandby(primary))).ended).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(
        /^Cannot use the database at .*: it is a standby, and Fourfold needs the primary\.\n$/,
      ),
    });
  });
});

it('a database that was read-only for a while leaves no read-only session behind', async () => {
  const { url } = await createDatabase();
  const address = await startProxy(url);
  const { anyone, register } = await connectTo((await startNode(address.url)).url);
  const ola = await register();
  const setReadOnly = (value) =>
    runSql(
      process.env.TEST_SERVER_URL,
      `ALTER DATABASE ${new URL(url).pathname.slice(1)} SET default_transaction_read_only = ${value}`,
    );

  await setReadOnly('on');
  address.leadTo(url);
  await eventually(async () => expect(await refusal(anyone.readiness())).toBe('503 unavailable'));
  expect(await refusal(ola.createGame())).toBe('503 unavailable');
  await setReadOnly('off');

  await eventually(() => anyone.readiness());
  expect(await refusal(ola.withOptions({ retries: 3 }).createGame())).toBe('accepted');
});
