import { expect, it } from '@jest/globals';
import { setTimeout as sleep } from 'node:timers/promises';
import { FourfoldClient } from '#client';
import { atEnd } from '../../support/cleanup.js';
import { runSql } from '../../support/databases.js';
import { range } from '../../support/event-store.js';
import { eventually } from '../../support/eventually.js';
import { seededRandom } from '../../support/seed-games.js';
import { sized } from '../../support/sized.js';
import { listen } from '../../support/streams.js';
import { audit } from './audit.js';
import { FAULTS, startCluster } from './cluster.js';
import { Ledger, playAtTable } from './players.js';

const TABLES = 12;
const EXTRA_FAULTS = 4;
const LOBBY_TYPES = ['GameCreated', 'PlayerJoined', 'GameWon', 'GameDrawn', 'GameVoided', 'GameUnvoided'];
const TIMEOUT_MS = 240_000;

/** FAULT_SEEDS is a seed, or a range like 1-20. A seed fixes the faults and the players' luck, but not the timing. */
const [first, last = first] = (process.env.FAULT_SEEDS ?? sized('1', '1-2')).split('-').map(Number);

/** Small seeds begin with small numbers, so they are spread first. */
const randomFor = (seed, use) => seededRandom(1 + (((seed * 1000 + use) * 2_654_435_761) % 2_147_483_646));

/** Every kind once, and some again, shuffled. */
function planFaults(random) {
  const kinds = Object.keys(FAULTS);
  const faults = [...kinds, ...Array.from({ length: EXTRA_FAULTS }, () => kinds[random(kinds.length)])];
  return Array.from({ length: faults.length }, () => faults.splice(random(faults.length), 1)[0]);
}

async function playThrough(cluster, faults, seed, afterFault = () => undefined) {
  const random = randomFor(seed, 0);
  const reader = new FourfoldClient({ url: cluster.urls[0], retries: 12 });
  const ledger = new Ledger(cluster.urls, randomFor(seed, 1));
  const register = (name) => reader.register(name);
  const pairs = await Promise.all(range(1, TABLES).map((n) => Promise.all([`A${n}`, `B${n}`].map(register))));
  await runSql(cluster.postgres.url, 'CHECKPOINT');

  let isOver = false;
  atEnd(() => (isOver = ledger.isAbandoned = true));
  const tables = pairs.map((pair, n) => playAtTable(ledger, pair, n, randomFor(seed, 2 + n), () => isOver));
  /** So that each fault strikes a cluster that is at work. */
  async function somePlay() {
    const enough = ledger.commands.length + 100 + random(200);
    while (ledger.commands.length < enough && !isOver) await sleep(10);
  }
  for (const fault of faults)
    await somePlay()
      .then(() => FAULTS[fault](cluster, random, ledger))
      .then(() => afterFault(fault));
  await somePlay();
  isOver = true;
  await Promise.all(tables);

  await eventually(async () =>
    expect((await reader.readiness()).projections).toMatchObject(Array(3).fill({ state: 'live', lag: 0 })),
  );
  return audit(ledger, cluster.admin, reader);
}

it.each(range(first, last))(
  'nothing is lost, doubled or made up, whatever fails (seed %d)',
  async (seed) => {
    const cluster = await startCluster();
    const faults = planFaults(randomFor(seed, 999));
    const watch = () =>
      listen(new FourfoldClient({ url: cluster.urls[1] }), (client) => client.watchLobby({ after: 0 }));
    let spectator = await watch();

    const { wrong, counts, log } = await playThrough(cluster, faults, seed, async (fault) => {
      // It has seen events that are no more.
      if (fault === 'promoteBehind') spectator = await spectator.stop().then(watch);
    });

    process.stdout.write(`Seed ${seed}: ${JSON.stringify(counts)} through ${faults.join(', ')}\n`);
    const examples = Object.entries(wrong).flatMap(([kind, cases]) =>
      cases.slice(0, 2).map((example) => [kind, example]),
    );
    expect(examples).toEqual([]);
    expect(
      Math.min(counts.acknowledged, counts.refused, counts.retried, counts.answeredFromLog),
    ).toBeGreaterThan(0);
    await eventually(() =>
      expect(spectator.updates.map(({ cursor }) => Number(cursor))).toEqual(
        log.filter(({ type }) => LOBBY_TYPES.includes(type)).map(({ position }) => position),
      ),
    );
    await spectator.stop();
    await cluster.stop();
  },
  TIMEOUT_MS,
);

it(
  'this test does find the loss, if the log acknowledges what is not yet on the disk',
  async () => {
    const cluster = await startCluster();
    const sql = (statement) => runSql(cluster.postgres.url, statement);
    const [{ source }] = await sql(`SELECT pg_get_functiondef('append_batch'::regproc) AS source`);
    await sql(source.replace(`set_config('synchronous_commit', 'on', true)`, 'true'));
    for (const setting of [
      'synchronous_commit = off',
      `wal_writer_delay = '10s'`,
      `wal_writer_flush_after = '1GB'`,
    ])
      await sql(`ALTER SYSTEM SET ${setting}`);
    await sql('SELECT pg_reload_conf()');

    const { wrong } = await playThrough(cluster, ['crash', 'crash', 'crash'], 1);

    expect(wrong.lost.length).toBeGreaterThan(0);
    await cluster.stop();
  },
  TIMEOUT_MS,
);
