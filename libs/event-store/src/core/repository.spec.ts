import { beforeAll, describe, expect, it, jest } from '@jest/globals';
import { randomUUID } from 'node:crypto';
import { asPlayer } from '#principal';
import { added, appendTo, newStream, openStore, range } from '../../../../test/support/event-store.js';
import { IdempotencyKeyReused, RowRefused, WrongExpectedVersion } from './refusals.js';
import { Repository } from './repository.js';

// A counter that may not go below zero. Each repository has its own cache, as each node has.

class Overdrawn extends Error {}

function evolve(total = 0, event) {
  if (event.type !== 'Added') throw new Error(`Unknown event ${event.type}`);
  return total + event.data.amount;
}

const COUNTER = { category: 'counter', schemas: {}, evolve };

let store, here, there;

beforeAll(async () => {
  store = await openStore();
  [here, there] = [1, 2].map(() => new Repository(COUNTER, store));
});

const caller = (rest) => ({ by: asPlayer('ola'), requestId: randomUUID(), ...rest });
const idOf = (stream) => stream.replace('counter-', '');
const totalIn = async (repository, stream) => (await repository.load(idOf(stream))).state;

async function counter(total) {
  const stream = newStream();
  await here.create(idOf(stream), caller(), {}, () => [added(total)]);
  return stream;
}

function add(repository, stream, amount, rest) {
  return repository.execute(idOf(stream), caller(rest), { amount }, (total = 0) => {
    if (total + amount < 0) throw new Overdrawn();
    return [added(amount)];
  });
}

/** Each takes a connection from the pool, whether or not it goes through TypeORM. */
const spyOnQueries = () => jest.spyOn(store.database.dataSource.driver.master, 'connect');

describe('a command', () => {
  it('is decided on the folded stream, and answers with the new state and its events', async () => {
    const stream = await counter(5);

    expect(await add(there, stream, -2)).toEqual({
      state: 3,
      events: await store.reader.readStream(stream, 1),
    });
  });

  it('stores its text beside its first event, also if it was decided again', async () => {
    const stream = await counter(5);
    await add(there, stream, 1, { text: 'First' });
    await add(here, stream, 1, { text: 'Second' });

    expect(
      await store.database.query('SELECT version, text FROM texts WHERE stream = $1 ORDER BY 1', [stream]),
    ).toEqual([
      { version: 2, text: 'First' },
      { version: 3, text: 'Second' },
    ]);
  });

  it('stores its text in the place of one whose event the log has lost', async () => {
    const stream = await counter(5);
    await store.database.query(`INSERT INTO texts VALUES ($1, 2, 'Lost')`, [stream]);

    await add(here, stream, 1, { text: 'New' });

    expect(await store.texts.read([{ stream, version: 2 }])).toEqual(['New']);
  });

  it('may change nothing, but only on the stream as the log has it', async () => {
    const stream = await counter(5);
    const topUp = () =>
      here.execute(idOf(stream), caller(), {}, (total) => (total < 5 ? [added(5 - total)] : []));

    expect(await topUp()).toEqual({ state: 5, events: [] });
    await add(there, stream, -2);

    expect(await topUp()).toEqual({ state: 5, events: await store.reader.readStream(stream, 2) });
    expect(await store.reader.readStream(stream)).toMatchObject([added(5), added(-2), added(2)]);
  });

  it('is given no state for a stream that does not exist, and may begin it', async () => {
    const decide = jest.fn(() => [added(1)]);

    expect((await here.execute(randomUUID(), caller(), {}, decide)).state).toBe(1);
    expect(decide).toHaveBeenLastCalledWith(undefined, expect.any(Number), 0);
  });

  it('stores nothing when it is refused', async () => {
    const stream = await counter(1);

    await expect(add(here, stream, -2)).rejects.toThrow(Overdrawn);
    expect(await store.reader.readStream(stream)).toHaveLength(1);
  });

  it('costs one round trip when its stream is cached', async () => {
    const stream = await counter(1);
    const query = spyOnQueries();

    await add(here, stream, 1, { idempotencyKey: randomUUID() });

    expect(query).toHaveBeenCalledTimes(1);
    query.mockRestore();
  });

  it('is not refused on a stale cache', async () => {
    const stream = await counter(0);
    await add(there, stream, 10);

    expect((await add(here, stream, -10)).state).toBe(0);
  });

  it('is not accepted on a stale cache', async () => {
    const stream = await counter(10);
    await add(there, stream, -10);

    await expect(add(here, stream, -10)).rejects.toThrow(Overdrawn);
  });

  it('is decided again until it lands, however many rivals it has', async () => {
    const stream = await counter(30);

    const results = await Promise.allSettled(range(1, 50).map((n) => add(n % 2 ? here : there, stream, -1)));

    expect(results.flatMap(({ value }) => value?.state ?? []).sort((a, b) => a - b)).toEqual(range(0, 29));
    expect(results.filter(({ reason }) => reason instanceof Overdrawn)).toHaveLength(20);
  });

  it('is never dated before the event that it follows', async () => {
    const [stream, tomorrow] = [newStream(), new Date(Date.now() + 86_400_000)];
    await store.writer.append(appendTo(stream, 0, [added(1)], { at: tomorrow }));

    expect((await add(here, stream, 1)).events[0].at).toBe(tomorrow.toISOString());
  });

  it('fails loudly on an event that it does not know, and stores none', async () => {
    const [stream, strange] = [await counter(1), { type: 'Doubled', data: {} }];

    await expect(here.execute(idOf(stream), caller(), {}, () => [strange])).rejects.toThrow(
      'Unknown event Doubled',
    );
    await store.writer.append(appendTo(stream, 1, [strange]));
    await expect(add(here, stream, 1)).rejects.toThrow('Unknown event Doubled');
  });

  it('waits its turn behind others on its stream, and so wastes no append', async () => {
    const stream = await counter(0);
    const append = jest.spyOn(store.log, 'append');

    await Promise.all(range(1, 20).map(() => add(here, stream, 1)));

    expect(append).toHaveBeenCalledTimes(20);
    append.mockRestore();
  });

  it.each([[[]], [[-1]], [[-1, 0]]])(
    'is decided on the log, when a failover has lost a cached event and %j came after',
    async (amounts) => {
      const stream = await counter(1);
      await add(here, stream, 9);
      await store.database.query(`
        ALTER TABLE events DISABLE TRIGGER append_only;
        DELETE FROM events WHERE position = (SELECT max(position) FROM events)`);
      const later = { at: new Date(Date.now() + 1000) };
      if (amounts.length > 0) await store.writer.append(appendTo(stream, 1, amounts.map(added), later));

      await expect(add(here, stream, -9)).rejects.toThrow(Overdrawn);
    },
  );
});

describe('a repeated key', () => {
  const keyed = () => ({ idempotencyKey: randomUUID() });

  it('gets the first result, on any node, after the stream has moved on', async () => {
    const [stream, key] = [await counter(1), keyed()];
    const first = await add(here, stream, 2, key);
    await add(here, stream, 4);

    expect(await add(here, stream, 2, key)).toEqual(first);
    expect(await add(there, stream, 2, key)).toEqual(first);
    expect(await totalIn(here, stream)).toBe(7);
  });

  it('gets the first result where the command would now be refused', async () => {
    const [stream, key] = [await counter(3), keyed()];
    const first = await add(here, stream, -3, key);

    expect(await add(there, stream, -3, key)).toEqual(first);
  });

  it('gets all the events of the first result, and only those', async () => {
    const [stream, key] = [await counter(1), keyed()];
    const addTwice = () => here.execute(idOf(stream), caller(key), {}, () => [added(2), added(3)]);

    expect(await addTwice()).toEqual(await addTwice());
  });

  it('gets the stream that the first attempt began', async () => {
    const key = keyed();
    const begin = (repository) => repository.create(randomUUID(), caller(key), {}, () => [added(1)]);

    const [first, second] = await Promise.all([begin(here), begin(there)]);

    expect(second).toEqual(first);
  });

  it('takes effect once when its attempts race', async () => {
    const [stream, key] = [await counter(1), keyed()];

    const results = await Promise.all(range(1, 20).map((n) => add(n % 2 ? here : there, stream, -1, key)));

    expect(results).toEqual(Array(20).fill(results[0]));
    expect(await totalIn(here, stream)).toBe(0);
  });

  it.each([1, -99])('is refused with another request, ahead of any other refusal (%i)', async (amount) => {
    const [stream, key] = [await counter(1), keyed()];
    await add(here, stream, 2, key);

    await expect(add(here, stream, amount, key)).rejects.toThrow(IdempotencyKeyReused);
  });

  it('is another key when another actor sends it', async () => {
    const [stream, key] = [await counter(0), keyed()];
    await add(here, stream, 1, key);

    expect((await add(here, stream, 1, { ...key, by: asPlayer('jan') })).state).toBe(2);
  });

  it('gets the first result where that changed nothing, and the command now would', async () => {
    const [stream, key] = [await counter(5), keyed()];
    const topUp = (repository) =>
      repository.execute(idOf(stream), caller(key), {}, (total) => (total < 5 ? [added(5 - total)] : []));
    const racing = await Promise.all([topUp(here), topUp(there)]);
    await add(there, stream, -2);

    expect([...racing, await topUp(here)]).toEqual(Array(3).fill({ state: 5, events: [] }));
    expect(await totalIn(here, stream)).toBe(3);
  });

  it('is refused on another stream', async () => {
    const key = keyed();
    await add(here, await counter(1), 2, key);

    await expect(add(here, await counter(1), 2, key)).rejects.toThrow(IdempotencyKeyReused);
  });

  it('is free again after a refusal', async () => {
    const [stream, key] = [await counter(0), keyed()];
    await expect(add(here, stream, -1, key)).rejects.toThrow(Overdrawn);

    expect((await add(here, stream, 1, key)).state).toBe(1);
  });
});

describe('a stream that is begun alongside another', () => {
  const begin = (stream, other, expectedVersion, rest) =>
    here.create(idOf(stream), caller(rest), {}, () => ({
      events: [added(1)],
      otherStreams: [{ stream: other, expectedVersion, events: [added(-1)] }],
    }));

  it('is stored with it, and a retry gets it again', async () => {
    const [stream, other] = [newStream(), await counter(5)];

    const change = await begin(stream, other, 1, { idempotencyKey: stream });

    expect(await begin(newStream(), other, 1, { idempotencyKey: stream })).toEqual(change);
    expect([await totalIn(there, stream), await totalIn(there, other)]).toEqual([1, 4]);
  });

  it('is not stored if that one has moved on', async () => {
    const [stream, other] = [newStream(), await counter(5)];

    await expect(begin(stream, other, 0)).rejects.toThrow(WrongExpectedVersion);

    expect([await totalIn(there, stream), await totalIn(there, other)]).toEqual([undefined, 5]);
  });
});

it('a command whose row is refused stores nothing, and names the table', async () => {
  const stream = await counter(5);
  const rows = [{ table: 'nowhere', sql: 'SELECT WHERE false', parameters: [] }];

  const refused = here.execute(idOf(stream), caller(), {}, () => ({ events: [added(1)], rows }));

  await expect(refused).rejects.toEqual(new RowRefused('nowhere'));
  expect(await totalIn(there, stream)).toBe(5);
});

it('a decision is told the time that its events will bear', async () => {
  const { events } = await here.execute(idOf(await counter(0)), caller(), {}, (_, at) => [added(at)]);

  expect(events[0].data.amount).toBe(Date.parse(events[0].at));
});

describe('a stream that a node remembers', () => {
  it('is read with one query for all who ask together', async () => {
    const streams = [await counter(1), await counter(2), await counter(3)];
    const query = spyOnQueries();

    const totals = await Promise.all(streams.map((stream) => here.loadIfRemembered(idOf(stream))));

    expect([totals, query.mock.calls.length]).toEqual([[1, 2, 3], 1]);
    query.mockRestore();
  });

  it('is read as another node has left it, and not at all by a node that does not keep it', async () => {
    const stream = await counter(1);
    expect(await there.loadIfRemembered(idOf(stream))).toBeUndefined();

    await add(there, stream, 10);

    expect(await here.loadIfRemembered(idOf(stream))).toBe(11);
  });
});
