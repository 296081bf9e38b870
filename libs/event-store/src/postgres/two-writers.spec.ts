import { beforeAll, expect, it } from '@jest/globals';
import { randomBytes, randomUUID } from 'node:crypto';
import { firstBreakInChain } from '../../../../test/support/chain.js';
import { createDatabase, describeOnServer, openDatabase } from '../../../../test/support/databases.js';
import { added, appendTo, newStream, openStore, range } from '../../../../test/support/event-store.js';

describeOnServer('two writers on one database', () => {
  let location, nodes, observer;

  beforeAll(async () => {
    location = await createDatabase();
    nodes = [await openStore(location), await openStore(location)];
    observer = await openDatabase([], location);
  });

  it('leave no gap for a reader who follows the head, and one unbroken chain', async () => {
    const writing = Promise.all(
      range(1, 12).map(async (client) => {
        const stream = newStream();
        for (const version of range(0, 99))
          await nodes[(client + version) % 2].writer.append(appendTo(stream, version));
      }),
    );
    let hasFailed = false;
    writing.catch(() => (hasFailed = true));
    const seen = [];
    while (seen.at(-1) !== 1200 && !hasFailed) {
      const rows = await observer.query('SELECT position FROM events WHERE position > $1 ORDER BY 1', [
        seen.at(-1) ?? 0,
      ]);
      seen.push(...rows.map(({ position }) => position));
    }
    await writing;

    expect(seen).toEqual(range(1, 1200));
    expect(firstBreakInChain(await observer.query('SELECT * FROM events ORDER BY position'))).toBeNull();
  });

  it('never both take one version', async () => {
    const stream = newStream();

    for (const version of range(0, 49)) {
      const at = new Date();
      const answers = await Promise.all(
        range(0, 5).map((rival) =>
          nodes[rival % 2].writer.append(appendTo(stream, version, [added(rival)], { at })),
        ),
      );
      expect(answers.filter(({ kind }) => kind === 'stored')).toHaveLength(1);
    }
  });

  it('never both use one key', async () => {
    for (let round = 0; round < 50; round++) {
      const key = { keyHash: randomBytes(32).toString('hex'), fingerprint: '00' };
      const answers = await Promise.all(
        nodes.map(({ writer }) =>
          writer.append(appendTo(newStream(), 0, [added(1)], { key, requestId: randomUUID() })),
        ),
      );

      expect(answers.filter(({ kind }) => kind === 'stored')).toHaveLength(1);
    }
  });

  it('do not deadlock, or store half, on two streams named in opposite orders', async () => {
    const streams = [newStream(), newStream()];

    for (const expectedVersion of range(0, 29)) {
      await Promise.all(
        [streams, streams.toReversed()].map((names, node) =>
          nodes[node].writer.append({
            ...appendTo('', 0),
            streams: names.map((stream) => ({ stream, expectedVersion, events: [added(node)] })),
          }),
        ),
      );
    }
    const [left, right] = await Promise.all(streams.map((stream) => nodes[0].reader.readStream(stream)));

    expect(left).toHaveLength(30);
    expect(left.map(({ data }) => data)).toEqual(right.map(({ data }) => data));
  });

  it('are not held up, or hidden, by an unrelated open transaction', async () => {
    await observer.transaction(async (unrelated) => {
      await unrelated.query('CREATE TABLE unrelated AS SELECT 1');

      const { position } = await nodes[0].writer.append(appendTo(newStream(), 0));

      expect(
        await nodes[1].reader.readRange(position - 1, position, { categories: ['counter'] }),
      ).toHaveLength(1);
    });
  });

  it('hold no lock between appends', async () => {
    const locks = await observer.query(`
      SELECT FROM pg_locks JOIN pg_database ON pg_database.oid = database
       WHERE locktype = 'advisory' AND datname = current_database()`);

    expect(locks).toEqual([]);
  });
});
