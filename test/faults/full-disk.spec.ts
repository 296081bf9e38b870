import { describe, expect, it } from '@jest/globals';
import { spawnSync } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { verified } from '../support/admin.js';
import { atEnd } from '../support/cleanup.js';
import { createDatabase, holdLock, runSql } from '../support/databases.js';
import { eventually } from '../support/eventually.js';
import { ownedDirectory, owner } from '../support/local-postgres.js';
import { fourfold, serve } from '../support/processes.js';
import { startOwnPostgres } from '../support/programs.js';
import { connectTo, environmentFor, refusal } from '../support/service.js';

const CLOCK = { clock: { initialSeconds: 8 } };

/** A small disk of its own, where this user may mount one. */
const disk = ownedDirectory();
const canMount =
  spawnSync('mount', ['-t', 'tmpfs', '-o', `size=32m,mode=700,uid=${owner.uid}`, 'tmpfs', disk]).status === 0;
atEnd(() => (spawnSync('umount', ['--lazy', disk]), rmSync(disk, { recursive: true, force: true })));

const startNode = async (url) =>
  connectTo((await serve({ ...environmentFor({ url }), FOURFOLD_POOL_SIZE: '5' })).url, {
    timeoutMs: 30_000,
  });

const REFUSE = `
  CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE disk_full; END $$;
  CREATE TRIGGER no_room BEFORE INSERT ON events EXECUTE FUNCTION no_room()`;

/** Each resolves with a database, and a function that brings the trouble on and resolves with one that ends it. */
const TROUBLES = {
  async 'the log says that its disk is full'() {
    const { url } = await createDatabase();
    return [url, () => runSql(url, REFUSE).then(() => () => runSql(url, 'DROP TRIGGER no_room ON events'))];
  },
  async 'the log’s lock is held'() {
    const { url } = await createDatabase();
    return [url, () => holdLock(url, `SELECT pg_advisory_xact_lock(x'666f7572'::integer, 1)`)];
  },
  ...(canMount && {
    async 'a real disk is full'() {
      const postgres = await startOwnPostgres();
      await runSql(postgres.url, `CREATE TABLESPACE small LOCATION '${disk}'`);
      await runSql(postgres.url, 'CREATE DATABASE club TABLESPACE small');
      const filler = join(disk, 'filler');
      function fill() {
        expect(() => writeFileSync(filler, Buffer.alloc(32 * 2 ** 20))).toThrow('ENOSPC');
        return () => rmSync(filler);
      }
      return [postgres.url.replace(/postgres$/, 'club'), fill];
    },
  }),
};

describe('with 8 seconds on the clock, and an idle node beside', () => {
  it.concurrent.each(Object.keys(TROUBLES))(
    'nobody loses on time in 12 seconds in which %s, and no node is ready',
    async (trouble) => {
      const [url, begin] = await TROUBLES[trouble]();
      const [node, idle] = [await startNode(url), await startNode(url)];
      const [ola, jan] = [await node.register(), await node.register()];
      const [other, { id }] = [
        await node.play(ola, jan, [], { columns: 50, rows: 50, connect: 50 }),
        await node.play(ola, jan, [4, 4], CLOCK),
      ];

      const end = await begin();
      let hasEnded = false;
      // A full disk still takes the few events that fit into the pages that it has.
      const failing = (async () => {
        for (let move = 0; ; move++) {
          const answer = await refusal([ola, jan][move % 2].dropDisc(other.id, 1 + Math.floor(move / 50)));
          if (answer !== 'accepted' || hasEnded) return answer;
        }
      })();
      await sleep(12_000);
      expect(await Promise.all([node, idle].map(({ anyone }) => refusal(anyone.readiness())))).toEqual(
        Array(2).fill('503 unavailable'),
      );
      hasEnded = true;
      await end();
      await failing;

      await eventually(() => Promise.all([node.anyone.readiness(), idle.anyone.readiness()]));
      await sleep(700);
      expect(await ola.dropDisc(id, 4)).toMatchObject({ status: 'playing', moves: [4, 4, 4] });
      await eventually(async () =>
        expect((await jan.game(id)).result).toMatchObject({ winner: 'red', reason: 'timeout' }),
      );
      expect((await verified(node.admin)).findings).toEqual([]);
    },
    120_000,
  );

  it.concurrent(
    'slow reads on every connection are no outage, nor is a registration that waits behind them',
    async () => {
      const { url } = await createDatabase();
      const { anyone, register, play } = await startNode(url);
      const [ola, jan] = [await register(), await register()];
      const { id } = await play(ola, jan, [4, 4], { clock: { initialSeconds: 100 } });

      const release = await holdLock(url, 'LOCK players');
      const reads = Array.from({ length: 10 }, () => refusal(anyone.player(ola.name)));
      const waitsItsTurn = sleep(500).then(() => refusal(register()));
      await sleep(5000);
      expect(await refusal(anyone.readiness())).toBe('accepted');
      await sleep(2000);
      await release();
      await Promise.all([...reads, waitsItsTurn]);

      expect((await ola.dropDisc(id, 4)).clock.remainingMs.red).toBeLessThan(93_000);
    },
    120_000,
  );

  it.concurrent(
    'an append that is given up leaves no backend waiting for the lock',
    async () => {
      const { url } = await createDatabase();
      const ola = await (await startNode(url)).register();
      const release = await holdLock(url, `SELECT pg_advisory_xact_lock(x'666f7572'::integer, 1)`);

      expect(await refusal(ola.createGame())).toBe('503 unavailable');

      const waiting = `SELECT FROM pg_stat_activity
        WHERE datname = current_database() AND wait_event = 'advisory' AND query_start < now() - interval '11 s'`;
      await sleep(2000);
      expect(await runSql(url, waiting)).toEqual([]);
      await release();
    },
    120_000,
  );
});

it('a start on a full disk ends in one sentence', async () => {
  const { url } = await createDatabase();
  await (await serve(environmentFor({ url }))).kill('SIGTERM');
  await runSql(url, REFUSE.replace('INSERT ON events', 'UPDATE ON heartbeat'));

  expect(await fourfold(['serve'], environmentFor({ url })).ended).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^Cannot use the database: disk_full\.\n$/),
  });
});
