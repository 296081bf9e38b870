import { afterEach, beforeAll, beforeEach, describe, expect, it, jest } from '@jest/globals';
import { createDatabase, describeOnServer } from '../../../../../test/support/databases.js';
import { openStore, range } from '../../../../../test/support/event-store.js';
import { eventually } from '../../../../../test/support/eventually.js';
import { createLedger } from '../../../../../test/support/ledger.js';

let location, store, ledger;
const running = [];

beforeAll(async () => {
  location = await createDatabase();
  store = await openStore(location);
});
beforeEach(async () => (ledger = await createLedger(store)));
afterEach(() => Promise.all(running.splice(0).map((node) => node.stop())));

async function run(options, on = store, projection = ledger) {
  running.push(await projection.runOn(on, options));
  return running.at(-1);
}

/** With a wait this long, a test that relies on its timer never ends. */
const NEVER = 3_600_000;

const fresh = (value) => ({ value, eventsBehind: 0 });
const failOn = (poison) => async (amounts) => {
  if (amounts.some((amount) => poison.has(amount))) throw new Error('poison');
};

describe('a projection', () => {
  it('follows the log with nobody reading', async () => {
    const node = await run();

    await ledger.add([1, 2]);

    await eventually(async () => expect(await node.rows()).toEqual([1, 2]));
  });

  it('has every acknowledged event when it is read, and does not wait to gather more', async () => {
    const node = await run({
      timing: { gatherMs: NEVER, gatherWhileReadMs: NEVER, patienceMs: NEVER },
    });

    for (const amount of range(1, 30)) {
      await ledger.add([amount]);
      expect(await node.read()).toEqual(fresh(range(1, amount)));
    }
  });

  it('goes on from its checkpoint after a restart, through several batches', async () => {
    const first = await run();
    await ledger.add([1]);
    await first.read();
    await first.stop();
    await ledger.add(range(2, 4500));

    const second = await run();

    await eventually(async () => expect(await second.read()).toEqual(fresh(range(1, 4500))));
  });
});

describe('an event that fails', () => {
  it('halts its projection right before it, visibly, and is retried', async () => {
    const poison = new Set([7]);
    const node = await run({ before: failOn(poison), timing: { patienceMs: NEVER } });
    await eventually(async () => expect((await node.status()).lag).toBe(0));
    const head = await ledger.add(range(1, 10));

    expect(await node.read()).toEqual({ value: range(1, 6), eventsBehind: 4 });
    expect(await node.status()).toEqual({
      name: ledger.name,
      position: head - 4,
      lag: 4,
      state: 'halted',
      rebuildPosition: null,
      reason: expect.stringContaining(`Event ${head - 3} cannot be applied: `),
    });

    poison.clear();

    await eventually(async () => expect(await node.read()).toEqual(fresh(range(1, 10))));
    expect(await node.status()).toEqual({
      name: ledger.name,
      position: head,
      lag: 0,
      state: 'live',
      rebuildPosition: null,
    });
  });

  it('keeps no reader waiting, not even for a retry', async () => {
    let retry = async () => undefined;
    const node = await run({
      before: (amounts) => retry().then(() => failOn(new Set([1]))(amounts)),
      timing: { patienceMs: NEVER },
    });
    await ledger.add([1]);
    await eventually(async () => expect((await node.status()).state).toBe('halted'));
    retry = jest.fn(async () => undefined);

    await Promise.all(range(1, 5).map(() => node.read()));
    for (let reads = 0; reads < 20; reads++) await node.read();

    expect(retry.mock.calls.length).toBeLessThan(10);
  });

  it('by timing out in a large batch gets through in smaller ones', async () => {
    const timeout = Object.assign(new Error('canceling statement due to statement timeout'), {
      code: '57014',
    });
    const node = await run({ before: async (amounts) => amounts.length > 10 && Promise.reject(timeout) });

    await ledger.add(range(1, 50));

    await eventually(async () => expect(await node.rows()).toEqual(range(1, 50)));
  });

  it('halts no other projection', async () => {
    const other = await createLedger(store);
    await run({ before: failOn(new Set([1])) });
    const healthy = await run({}, store, other);

    await ledger.add([1]);
    await other.add([1]);

    await eventually(async () => expect(await healthy.read()).toEqual(fresh([1])));
  });

  it('in a rebuild leaves the live generation running', async () => {
    const node = await run({
      before: (amounts, generation) => failOn(new Set(generation > 1 ? [1] : []))(amounts),
    });
    await ledger.add([1]);

    await node.rebuild();
    await eventually(async () => expect((await node.status()).state).toBe('halted'));
    await ledger.add([2]);

    expect(await node.read()).toEqual(fresh([1, 2]));
  });
});

describe('a rebuild', () => {
  const onlyGeneration = (generation, code_version, rows) =>
    eventually(async () =>
      expect(await ledger.generations()).toEqual([{ generation, code_version, state: 'live', rows }]),
    );

  it('never shows a reader less than everything, and deletes the old rows', async () => {
    const node = await run();
    let total = 6000;
    await ledger.add(range(1, total));
    await eventually(async () => expect((await node.status()).lag).toBe(0));

    await node.rebuild();
    await node.rebuild();
    expect((await node.status()).state).toBe('rebuilding');

    while ((await ledger.generations()).length > 1) {
      await ledger.add([++total]);
      expect(await node.read()).toEqual(fresh(range(1, total)));
    }
    await onlyGeneration(2, 1, total);
  });

  it('starts by itself when the code is newer, and resumes after a stop', async () => {
    await (await run()).stop();
    await ledger.add([1, 2, 3]);
    const interrupted = await run({ version: 2, before: failOn(new Set([3])) });
    await eventually(async () => expect((await interrupted.status()).state).toBe('halted'));
    await interrupted.stop();

    const batches = [];
    const node = await run({ version: 2, before: async (amounts) => batches.push(amounts) });

    await onlyGeneration(2, 2, 3);
    expect(await node.read()).toEqual(fresh([2, 4, 6]));
    expect(batches).toEqual([[3]]);
  });

  it('gives way to one for newer code still', async () => {
    await (await run()).stop();
    await ledger.add([1, 2]);
    await run({ version: 2, before: failOn(new Set([2])) });

    await run({ version: 3 });

    await onlyGeneration(3, 3, 2);
  });

  it('for another version keeps readers from the old rows, which today’s queries could misread', async () => {
    const older = await run();
    await ledger.add([1]);
    await older.read();
    await older.stop();
    const poison = new Set([1]);

    const node = await run({ version: 2, before: failOn(poison), timing: { patienceMs: 100 } });

    await expect(node.read()).rejects.toMatchObject({ code: 'unavailable' });
    poison.clear();
    await eventually(async () => expect(await node.read()).toEqual(fresh([2])));
  });

  it('does not start by itself from rows that show lost events, even for newer code', async () => {
    await (await run()).stop();
    await store.database.query(`UPDATE checkpoints SET reached = 1, hash = 'other' WHERE projection = $1`, [
      ledger.name,
    ]);

    const node = await run({ version: 2 });
    expect(await node.status()).toMatchObject({ state: 'halted', rebuildPosition: null });
    await expect(node.read()).rejects.toThrow('The log has lost');

    await node.rebuild();
    await onlyGeneration(2, 2, 0);
  });
});

it('deletes a scratch copy that has lain unused for an hour, and no other', async () => {
  await store.database.query(`
    INSERT INTO ${ledger.name} (generation) VALUES (-1), (-2);
    INSERT INTO checkpoints (projection, generation, code_version, state, touched_at)
    VALUES ('${ledger.name}', -1, 1, 'scratch', now() - interval '59 minutes'),
           ('${ledger.name}', -2, 1, 'scratch', now() - interval '61 minutes')`);

  await run();

  await eventually(async () =>
    expect(await ledger.generations()).toMatchObject([{ generation: -1, rows: 1 }, { generation: 1 }]),
  );
  expect(await store.database.query(`SELECT generation FROM ${ledger.name}`)).toEqual([{ generation: -1 }]);
});

describeOnServer('on two nodes', () => {
  let peer;

  beforeAll(async () => (peer = await openStore(location)));

  it('each event is applied once and in order, and each node’s reads have the other’s writes', async () => {
    const nodes = [await run(), await run({}, peer)];
    await eventually(async () => expect((await nodes[0].status()).lag).toBe(0));

    for (const amount of range(1, 100)) {
      await ledger.add([amount], [store, peer][amount % 2].writer);
      if (amount === 50) await nodes[0].rebuild();
      expect(await Promise.all(nodes.map((node) => node.read()))).toEqual(
        Array(2).fill(fresh(range(1, amount))),
      );
    }
  });

  it('old rows that cannot be deleted yet hold up no reader', async () => {
    const node = await run({ timing: { patienceMs: NEVER } }, await openStore({ ...location, poolSize: 2 }));
    await ledger.add([1]);
    await node.read();

    await peer.database.transaction(async (blocker) => {
      await blocker.query(`SELECT FROM ${ledger.name} FOR UPDATE`);
      await node.rebuild();
      await eventually(async () => expect((await ledger.generations())[0].state).toBe('retired'));
      await ledger.add([2]);

      expect(await node.read()).toEqual(fresh([1, 2]));
      expect(await ledger.generations()).toHaveLength(2);
    });
  });

  it('a node that is stuck in a batch makes reads stale, not stuck', async () => {
    let release, isStuck;
    const stuck = await run({
      before: () => new Promise((resolve) => ([release, isStuck] = [resolve, true])),
    });
    await ledger.add([1]);
    await eventually(() => expect(isStuck).toBe(true));
    const other = await run({}, peer);

    expect(await other.read()).toEqual({ value: [], eventsBehind: expect.any(Number) });
    expect((await other.status()).lag).toBeGreaterThan(0);

    release();
    expect([await other.read(), await stuck.read()]).toEqual([fresh([1]), fresh([1])]);
  });
});
