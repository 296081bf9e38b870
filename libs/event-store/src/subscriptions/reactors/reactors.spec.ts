import { afterEach, beforeEach, describe, expect, it } from '@jest/globals';
import { createDatabase, describeOnServer } from '../../../../../test/support/databases.js';
import { added, appendTo, newStream, openStore, range } from '../../../../../test/support/event-store.js';
import { eventually } from '../../../../../test/support/eventually.js';
import { Repository } from '../../core/repository.js';
import { Reactors } from './reactors.js';

const TOTAL = { category: 'total', schemas: {}, evolve: (total = 0, { data }) => total + data.amount };

let location, seen, poison, extra;
const nodes = [];

beforeEach(async () => ([location, seen, poison, extra] = [await createDatabase(), [], new Set(), {}]));
afterEach(() => Promise.all(nodes.splice(0).map((node) => node.close())));

/** A node with a reactor that adds every counter's amounts to one total, and with any others. */
async function startNode(...others) {
  const store = await openStore(location);
  const [totals, reactors] = [new Repository(TOTAL, store), store.node.get(Reactors)];
  const summing = {
    name: 'summing',
    reads: { categories: ['counter'] },
    isAwaited: true,
    async react({ data: { amount } }, callerFor) {
      await totals.execute('all', callerFor('all'), { command: 'Add', ...extra }, () => [added(amount)]);
      seen.push(amount);
      if (poison.has(amount)) throw new Error('poison');
    },
  };
  for (const reactor of [summing, ...others]) reactors.register(reactor);
  await store.start();
  nodes.push(store);
  return {
    ...store,
    reactors,
    add: (...amounts) => store.writer.append(appendTo(newStream(), 0, amounts.map(added))),
    caughtUp: () => eventually(async () => expect((await reactors.statuses())[0].lag).toBe(0)),
    total: async () => (await totals.load('all')).state,
  };
}

describe('a reactor', () => {
  it('is woken by the feed, and sends its commands as the system', async () => {
    const node = await startNode();

    await node.add(1, 2);

    await eventually(() => expect(seen).toEqual([1, 2]));
    expect(await node.database.query(`SELECT DISTINCT actor FROM events WHERE stream = 'total-all'`)).toEqual(
      [{ actor: 'system' }],
    );
  });

  it('can be given an event ahead of its turn, also while stuck, and only one that is awaited is', async () => {
    const others = [];
    const node = await startNode({
      name: 'other',
      reads: { categories: ['counter'] },
      react: async ({ data }) => {
        others.push(data.amount);
        throw new Error('stuck');
      },
    });
    const stream = newStream();
    poison.add(1);
    await node.add(1, 2);
    await node.writer.append(appendTo(stream, 0, [added(40)]));
    await eventually(() => expect([seen[0], others[0]]).toEqual([1, 1]));

    await node.reactors.reactToLast(stream);

    expect(await node.total()).toBe(41);
    expect(others).not.toContain(40);

    poison.clear();
    await node.caughtUp();
    expect(await node.total()).toBe(43);
  });

  it('fails nobody who gives it an event ahead of its turn', async () => {
    const [node, stream] = [await startNode(), newStream()];
    poison.add(1);
    await node.writer.append(appendTo(stream, 0, [added(1)]));

    await expect(node.reactors.reactToLast(stream)).resolves.toBeUndefined();
  });

  it('takes a command for a repeat, though newer code gives it other arguments', async () => {
    const node = await startNode();
    await node.add(1);
    await node.caughtUp();
    extra = { since: 'later' };

    await node.database.query('UPDATE reactors SET reached = 0');
    await node.add(2);

    await node.caughtUp();
    expect(await node.total()).toBe(3);
  });

  it('goes on from its checkpoint after a restart, with what was stored meanwhile', async () => {
    const first = await startNode();
    await first.add(1);
    await first.caughtUp();
    await first.close();
    const store = await openStore(location);
    await store.writer.append(appendTo(newStream('other'), 0, range(1, 3000).map(added)));
    await store.writer.append(appendTo(newStream(), 0, [added(2)]));
    await store.close();

    await startNode();

    await eventually(() => expect(seen).toEqual([1, 2]));
  });

  it('changes nothing when it sees an event again', async () => {
    const node = await startNode();
    await node.add(1, 2);
    await eventually(async () =>
      expect(await node.reactors.statuses()).toEqual([
        { name: 'summing', position: 4, lag: 0, state: 'live' },
      ]),
    );
    await node.database.query('UPDATE reactors SET reached = 0');

    await node.writer.append(appendTo(newStream('other'), 0, [added(9)]));

    await node.caughtUp();
    expect([seen, await node.total(), (await node.reader.head()).position]).toEqual([[1, 2, 1, 2], 3, 5]);
  });

  it('that fails is stuck right before that event, visibly, holds up no other, and is retried', async () => {
    const others = [];
    const node = await startNode({
      name: 'other',
      reads: { categories: ['counter'] },
      react: async ({ data }) => others.push(data.amount),
    });
    poison.add(2);

    await node.add(1, 2, 3);

    await eventually(async () =>
      expect(await node.reactors.statuses()).toEqual([
        { name: 'summing', position: 1, lag: 4, state: 'stuck' },
        { name: 'other', position: 5, lag: 0, state: 'live' },
      ]),
    );
    expect(others).toEqual([1, 2, 3]);

    poison.clear();

    await eventually(async () =>
      expect((await node.reactors.statuses())[0]).toEqual({
        name: 'summing',
        position: (await node.reader.head()).position,
        lag: 0,
        state: 'live',
      }),
    );
    expect(await node.total()).toBe(6);
  });

  it('whose checkpoint the log has lost is stuck until the loss is accepted, and then misses nothing', async () => {
    const node = await startNode();
    await node.database.query('UPDATE reactors SET reached = 2');

    await node.add(1, 2, 3);
    expect(await node.reactors.statuses()).toMatchObject([{ position: 2, state: 'stuck' }]);
    await node.reactors.rewindLost();

    await node.caughtUp();
    expect(seen).toEqual([1, 2, 3]);
  });

  it('may work on streams side by side, each in order, and its checkpoint waits for the first that fails', async () => {
    const [done, second] = [[], {}];
    const secondIsDone = new Promise((resolve) => (second.resolve = resolve));
    const node = await startNode({
      name: 'lanes',
      reads: { categories: ['lane'] },
      streamsAtOnce: 2,
      async react({ data: { amount } }) {
        if (amount === 1) await secondIsDone;
        if (amount === 2) throw new Error('poison');
        done.push(amount);
        if (amount === 20) second.resolve();
      },
    });
    const lane = (...amounts) => appendTo(newStream('lane'), 0, amounts.map(added)).streams;

    await node.writer.append({ ...appendTo(), streams: [...lane(1, 2, 3), ...lane(10, 20)] });

    await eventually(async () =>
      expect((await node.reactors.statuses())[1]).toMatchObject({ position: 1, state: 'stuck' }),
    );
    expect(done).toEqual([10, 20, 1]);
  });
});

describeOnServer('on two nodes', () => {
  it('each event takes effect once', async () => {
    const both = [await startNode(), await startNode()];

    for (const amount of range(1, 20)) {
      const stream = newStream();
      await both[amount % 2].writer.append(appendTo(stream, 0, [added(amount)]));
      await Promise.all(both.map(({ reactors }) => reactors.reactToLast(stream)));
    }
    await both[0].caughtUp();

    expect(await both[0].total()).toBe(210);
  });
});
