import { beforeAll, describe, expect, it, jest } from '@jest/globals';
import { randomBytes, randomUUID } from 'node:crypto';
import { isDamage } from '#database';
import { firstBreakInChain } from '../../../../test/support/chain.js';
import { added, appendTo, newStream, openStore, range } from '../../../../test/support/event-store.js';

let database, reader, writer, aggregates;

beforeAll(async () => ({ database, reader, writer, aggregates } = await openStore()));

const newKey = () => ({ keyHash: randomBytes(32).toString('hex'), fingerprint: 'ab'.repeat(32) });
const head = async () => (await reader.head()).position;
const amounts = async (stream) => (await reader.readStream(stream)).map(({ data }) => data.amount);
const stored = (position) => ({ kind: 'stored', position });
const wrongVersion = (stream) => ({ kind: 'wrong-version', stream });
const DUPLICATE_KEY = { kind: 'duplicate-key' };
const allRows = () => database.query('SELECT * FROM events ORDER BY position');

describe('one order', () => {
  it('starts from position 0 and a hash of zeros', async () => {
    expect(await reader.head()).toEqual({ position: 0, hash: '0'.repeat(64) });
  });

  it('gives back what was appended', async () => {
    const stream = newStream();
    const at = '2026-03-04T05:06:07.089Z';

    expect(await writer.append(appendTo(stream, 0, [added(5), added(7)], { at: new Date(at) }))).toEqual(
      stored(2),
    );

    expect(await reader.readStream(stream)).toEqual([
      { stream, version: 1, at, ...added(5) },
      { stream, version: 2, at, ...added(7) },
    ]);
  });

  it('spends no position on an append that is refused or rolled back', async () => {
    const before = await head();

    await writer.append(appendTo(newStream(), 3));
    await database.query('CREATE TABLE checked_late (n integer UNIQUE DEFERRABLE INITIALLY DEFERRED)');
    const clash = {
      sql: 'INSERT INTO checked_late VALUES (1), (1) RETURNING n',
      parameters: [],
      count: 'any',
    };

    await expect(writer.append({ ...appendTo(newStream(), 0), rows: [clash] })).rejects.toThrow(
      'duplicate key',
    );
    expect(await writer.append(appendTo(newStream(), 0))).toEqual(stored(before + 1));
  });

  it('holds appends back until what they wait for has succeeded, and lets others pass', async () => {
    const before = await head();
    let release;
    const notBefore = new Promise((resolve) => (release = resolve));
    const held = [1, 2].map(() => writer.append({ ...appendTo(newStream(), 0), notBefore }));

    expect(await writer.append(appendTo(newStream(), 0))).toEqual(stored(before + 1));
    release();
    expect(await Promise.all(held)).toEqual([stored(before + 2), stored(before + 3)]);
  });

  it('stores no append if what it waits for has failed', async () => {
    const [stream, notBefore] = [newStream(), Promise.reject(new Error('cut short'))];

    await expect(writer.append({ ...appendTo(stream, 0), notBefore })).rejects.toThrow('cut short');
    expect(await amounts(stream)).toEqual([]);
  });

  it('reads a range of positions, of one category and some types', async () => {
    const [counter, other] = [newStream(), newStream('counters')];
    const before = await head();
    await writer.append(appendTo(counter, 0, [added(1), { type: 'Reset', data: {} }]));
    await writer.append(appendTo(other, 0));
    await writer.append(appendTo(counter, 2, [added(2), added(3)]));
    const versions = async (filter) =>
      (await reader.readRange(before, before + 4, filter)).map((event) => event.version);

    expect(await versions({ categories: ['counter'] })).toEqual([1, 2, 3]);
    expect(await versions({ categories: ['counter'], types: ['Added'] })).toEqual([1, 3]);
  });

  it('reads a category that has a hyphen', async () => {
    const [stream, before] = [newStream('sign-in'), await head()];
    await writer.append(appendTo(newStream('sign'), 0));
    await writer.append(appendTo(stream, 0));

    expect(await reader.readRange(before, before + 2, { categories: ['sign-in'] })).toEqual([
      { ...added(1), stream, version: 1, position: before + 2, at: expect.any(String) },
    ]);
  });
});

describe('one history per stream', () => {
  it.each([0, 1, 3])('refuses to follow version %i of a stream at 2', async (expectedVersion) => {
    const stream = newStream();
    await writer.append(appendTo(stream, 0, [added(1), added(2)]));

    expect(await writer.append(appendTo(stream, expectedVersion))).toEqual(wrongVersion(stream));
    expect(await amounts(stream)).toEqual([1, 2]);
  });

  it('stores an append to two streams whole, or not at all', async () => {
    const [left, right] = [newStream(), newStream()];
    const both = (expectedVersion) => ({
      ...appendTo(left, 0),
      streams: [
        { stream: left, expectedVersion: 0, events: [added(1)] },
        { stream: right, expectedVersion, events: [added(2)] },
      ],
    });

    expect(await writer.append(both(1))).toEqual(wrongVersion(right));
    expect([await amounts(left), await amounts(right)]).toEqual([[], []]);

    expect(await writer.append(both(0))).toEqual(stored(await head()));
    expect([await amounts(left), await amounts(right)]).toEqual([[1], [2]]);
  });

  it('refuses an event older than the last of its stream', async () => {
    const stream = newStream();
    await writer.append(appendTo(stream, 0, [added(1)], { at: new Date(2000) }));

    expect(await writer.append(appendTo(stream, 1, [added(2)], { at: new Date(1999) }))).toEqual(
      wrongVersion(stream),
    );
    expect(await writer.append(appendTo(stream, 1, [added(3)], { at: new Date(2000) }))).toEqual(
      stored(await head()),
    );
  });
});

describe('a batch', () => {
  it('is whatever came together, or queued behind the call in flight', async () => {
    const before = await head();
    const query = jest.spyOn(database, 'urgentQuery');

    const append = () => writer.append(appendTo(newStream(), 0));
    const together = range(1, 2).map(append);
    await new Promise((resolve) => process.nextTick(resolve));
    const answers = await Promise.all([...together, ...range(3, 100).map(append)]);

    expect(answers).toEqual(range(before + 1, before + 100).map(stored));
    expect(query.mock.calls.map(([, [lines]]) => lines.split('\n').length)).toEqual([2, 98]);
    query.mockRestore();
  });

  it('gives a stream or a key to the first append that fits, and refuses the rest one by one', async () => {
    const [stream, key, before] = [newStream(), newKey(), await head()];
    const keyed = () => appendTo(newStream(), 0, [added(1)], { key, requestId: randomUUID() });

    const answers = await Promise.all(
      [
        appendTo(newStream(), 0),
        appendTo(stream, 1),
        appendTo(stream, 0),
        appendTo(stream, 0),
        keyed(),
        keyed(),
        appendTo(newStream(), 0),
      ].map((append) => writer.append(append)),
    );

    expect(answers).toEqual([
      stored(before + 1),
      wrongVersion(stream),
      stored(before + 2),
      wrongVersion(stream),
      stored(before + 3),
      DUPLICATE_KEY,
      stored(before + 4),
    ]);
  });

  it('gives a stream or a key to a later append, where the first to ask for it does not fit', async () => {
    const [stream, taken, free] = [newStream(), newKey(), newKey()];
    const keyed = (name, expectedVersion, key) =>
      appendTo(name, expectedVersion, [added(1)], { key, requestId: randomUUID() });
    const { position: before } = await writer.append(keyed(newStream(), 0, taken));

    const answers = await Promise.all(
      [
        keyed(stream, 0, taken),
        appendTo(stream, 0),
        keyed(newStream(), 7, free),
        keyed(newStream(), 0, free),
        appendTo(stream, 0),
      ].map((append) => writer.append(append)),
    );

    expect(answers).toEqual([
      DUPLICATE_KEY,
      stored(before + 1),
      wrongVersion(expect.any(String)),
      stored(before + 2),
      wrongVersion(stream),
    ]);
  });

  const event = (data) => appendTo(newStream(), 0, [{ type: 'Noted', data }]);
  const twice = appendTo(newStream(), 0);

  it.each([
    ['a NUL', event({ text: 'a\0b' }), 'cannot store this string'],
    ['a NUL in a key', event({ 'a\0b': 1 }), 'cannot store this string'],
    ['a lone surrogate', event({ text: '\ud800' }), 'cannot store this string'],
    ['a fraction', event({ nested: [{ amount: 0.5 }] }), 'cannot store this number'],
    ['a version that is no number', appendTo(newStream(), NaN), 'cannot store this number'],
    ['no events', appendTo(newStream(), 0, []), 'an event for each'],
    ['no streams', { ...twice, streams: [] }, 'at least one stream'],
    ['one stream twice', { ...twice, streams: [...twice.streams, ...twice.streams] }, 'only once'],
    ['a key and no request id', { ...twice, key: newKey() }, 'A key needs a request id'],
    ['a request id that is no UUID', { ...twice, requestId: 'req-1' }, 'must be a lowercase UUID'],
  ])('is not spoiled by an append with %s', async (_, bad, reason) => {
    const before = await head();

    const [, rejected, after] = await Promise.allSettled(
      [appendTo(newStream(), 0), bad, appendTo(newStream(), 0)].map((append) => writer.append(append)),
    );

    expect(rejected.reason.message).toContain(reason);
    expect(after.value).toEqual(stored(before + 2));
  });
});

describe('an idempotency key', () => {
  it('leads back to the events of its append', async () => {
    const [stream, key, requestId] = [newStream(), newKey(), randomUUID()];
    await writer.append(appendTo(stream, 0, [added(1)], { requestId: randomUUID() }));
    await writer.append(appendTo(stream, 1, [added(2), added(3)], { key, requestId }));
    await writer.append(appendTo(stream, 3));

    expect(await reader.findKey(key.keyHash)).toEqual({
      at: expect.any(Date),
      fingerprint: key.fingerprint,
      stream,
      first: 2,
      last: 3,
      requestId,
    });
    expect(await reader.findKey(newKey().keyHash)).toBeUndefined();
  });
});

describe('a required event', () => {
  const requiring = (event) =>
    writer.append(appendTo(newStream(), 0, undefined, { requiredEvents: [event] }));

  it('refuses its own append alone, if the log lacks it or has another in its place', async () => {
    const [kept, lost, at] = [newStream(), newStream(), new Date()];
    const { position } = await writer.append(appendTo(kept, 0, undefined, { at }));

    expect(
      await Promise.all([
        requiring({ stream: lost, version: 1 }),
        requiring({ stream: kept, version: 1, at: at.toISOString() }),
        requiring({ stream: kept, version: 1, at: new Date(0).toISOString() }),
      ]),
    ).toEqual([
      { kind: 'missing-event', stream: lost },
      stored(position + 1),
      { kind: 'missing-event', stream: kept },
    ]);
  });
});

describe('an inline row', () => {
  const appendWith = (rows, append) => writer.append({ ...append, rows });
  const ROW_REFUSED = { kind: 'row-refused', row: 'names' };
  const insert = (name) => ({
    table: 'names',
    sql: 'INSERT INTO names VALUES ($1) ON CONFLICT DO NOTHING RETURNING 1',
    parameters: [name],
  });

  beforeAll(() => database.query('CREATE TABLE names (name text PRIMARY KEY)'));

  it('is stored with it, and without the row there is no event', async () => {
    const [first, second] = [newStream(), newStream()];

    expect(await appendWith([insert('Ola')], appendTo(first, 0))).toEqual(stored(await head()));
    expect(await appendWith([insert('Ola')], appendTo(second, 0))).toEqual(ROW_REFUSED);

    expect([await amounts(first), await amounts(second)]).toEqual([[1], []]);
  });

  it('is taken back when the append is refused', async () => {
    expect(await appendWith([insert('Jan')], appendTo(newStream(), 4))).toEqual(
      wrongVersion(expect.any(String)),
    );

    expect(await database.query('SELECT name FROM names')).toEqual([{ name: 'Ola' }]);
  });

  it('is not the reason given, if the key is used or the stream has moved on as well', async () => {
    const [stream, keyed] = [newStream(), { key: newKey(), requestId: randomUUID() }];
    await writer.append(appendTo(stream, 0, undefined, keyed));

    expect(await appendWith([insert('Ola')], appendTo(stream, 0, undefined, keyed))).toEqual(DUPLICATE_KEY);
    expect(await appendWith([insert('Ola')], appendTo(stream, 0))).toEqual(wrongVersion(stream));
  });

  it('is taken back when another row is not written, unless that one is optional', async () => {
    const stream = newStream();
    const names = async () =>
      (await database.query('SELECT name FROM names ORDER BY 1')).map(({ name }) => name);

    expect(await appendWith([insert('Jan'), insert('Ola')], appendTo(stream, 0))).toEqual(ROW_REFUSED);
    expect([await names(), await amounts(stream)]).toEqual([['Ola'], []]);

    await appendWith([{ ...insert('Ola'), count: 'any' }, insert('Jan')], appendTo(stream, 0));
    expect([await names(), await amounts(stream)]).toEqual([['Jan', 'Ola'], [1]]);
  });
});

describe('events are for ever', () => {
  it('upcasts older schema versions on reading, and leaves them as stored', async () => {
    const [stream, schemas] = [newStream('timer'), {}];
    aggregates.register({ category: 'timer', schemas });
    await writer.append(appendTo(stream, 0, [{ type: 'Timed', data: { minutes: 2 } }]));
    const toSeconds = ({ minutes }) => ({ seconds: minutes * 60 });
    schemas.Timed = { upcasters: [toSeconds] };
    await writer.append(appendTo(stream, 1, [{ type: 'Timed', data: { seconds: 3 } }]));
    schemas.Timed = { upcasters: [toSeconds, ({ seconds }) => ({ ms: seconds * 1000 })] };

    expect((await reader.readStream(stream)).map(({ data }) => data)).toEqual([
      { ms: 120_000 },
      { ms: 3000 },
    ]);
    expect(
      await database.query('SELECT schema_version, data FROM events WHERE stream = $1 ORDER BY 1', [stream]),
    ).toEqual([
      { schema_version: 1, data: { minutes: 2 } },
      { schema_version: 2, data: { seconds: 3 } },
    ]);

    schemas.Timed = { upcasters: [] };
    await expect(reader.readStream(stream)).rejects.toThrow(
      'Timed has schema version 2, which only a newer Fourfold can read.',
    );
  });
});

describe('acknowledged means durable', () => {
  it('commits synchronously on a server that is set not to', async () => {
    const setting = await database.transaction(async (transaction) => {
      await transaction.query('SET LOCAL synchronous_commit = off');
      await transaction.query(`SELECT append_batch('', '{}', '[]', 0, '')`);
      return transaction.query('SHOW synchronous_commit');
    });

    expect(setting).toEqual([{ synchronous_commit: 'on' }]);
  });
});

describe('append only, and tamper-evident', () => {
  it.each([`UPDATE events SET type = 'Forged'`, 'DELETE FROM events', 'TRUNCATE events'])(
    'refuses %s',
    async (sql) => {
      await expect(database.query(sql)).rejects.toThrow(
        `The event log is append-only: ${sql.split(' ')[0]} is refused.`,
      );
    },
  );

  it('chains every event, so that other code can check it from the table alone', async () => {
    const data = { zebra: 'Łódź 🎲 "\\', a: [{ yy: null, x: -1 }], big: [Number.MAX_SAFE_INTEGER, 1e21] };
    const origin = { actor: 'ola', requestId: randomUUID(), key: newKey() };
    await writer.append(appendTo(newStream(), 0, [{ type: 'Noted', data }], origin));
    const rows = await allRows();

    expect(firstBreakInChain(rows)).toBeNull();
    expect(await reader.head()).toEqual({ position: rows.length, hash: rows.at(-1).hash.toString('hex') });
  });

  it('shows an event that was changed behind the trigger’s back', async () => {
    await database.query(`
      ALTER TABLE events DISABLE TRIGGER append_only;
      UPDATE events SET data = '{"amount": 8}' WHERE position = 2`);

    expect(firstBreakInChain(await allRows())).toBe(2);
  });
});

it('a stream that has lost an event from its middle is damage, and is not folded', async () => {
  const stream = newStream();
  await writer.append(appendTo(stream, 0, range(1, 3).map(added)));
  await database.query(
    `ALTER TABLE events DISABLE TRIGGER append_only; DELETE FROM events WHERE stream = '${stream}' AND version = 2`,
  );

  expect(await reader.readStream(stream).catch(isDamage)).toBe(true);
});
