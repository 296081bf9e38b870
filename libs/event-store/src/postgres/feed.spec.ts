import { afterEach, beforeEach, describe, expect, it, jest } from '@jest/globals';
import { setImmediate } from 'node:timers/promises';
import { added, appendTo, newStream, openStore, range } from '../../../../test/support/event-store.js';
import { eventually } from '../../../../test/support/eventually.js';
import { AppendHealth } from './append-health.js';
import { LogWriter } from './log-writer.js';

const COUNTERS = { categories: ['counter'] };

let store, feed, elsewhere, heard, losses;

beforeEach(async () => {
  store = await openStore();
  ({ feed } = store);
  elsewhere = new LogWriter(store.aggregates, new AppendHealth(store.database));
  [heard, losses] = [[], 0];
  await add(store.writer, 0);
  feed.onEvents((events) => heard.push(...amountsOf(events)));
  feed.onLoss(() => losses++);
  await store.start();
});
afterEach(() => store.close());

const add = (writer, ...amounts) => writer.append(appendTo(newStream(), 0, amounts.map(added)));
const amountsOf = (events) => events.map(({ data }) => data.amount);
const read = async (after) => {
  const head = await store.reader.head();
  return amountsOf(await feed.read(after, head.position, head, COUNTERS));
};
const loseAfter = (position) =>
  store.database.query(
    `ALTER TABLE events DISABLE TRIGGER append_only; DELETE FROM events WHERE position > ${position}`,
  );

it('hands on every node’s events once and in order, from its start on', async () => {
  await add(store.writer, 1);
  await add(elsewhere, ...range(2, 6000));
  await add(store.writer, 6001);

  await eventually(() => expect(heard).toEqual(range(1, 6001)));
  expect(losses).toBe(0);
});

it('hands on its own node’s events in the turn after they are acknowledged', async () => {
  await add(store.writer, 1, 2);
  await setImmediate();

  expect(heard).toEqual([1, 2]);
});

describe('a consumer', () => {
  it('gets recent events of any node from memory, and only those that it reads', async () => {
    await add(store.writer, 1);
    await store.writer.append(appendTo(newStream('other'), 0));
    await add(elsewhere, 2);
    const fromLog = jest.spyOn(store.reader, 'readRangeAsStored');

    expect([await read(1), await read(2)]).toEqual([[1, 2], [2]]);
    expect(fromLog).not.toHaveBeenCalled();
  });

  it('that is further behind gets them from the log, once the listeners have heard of them', async () => {
    await add(elsewhere, 1);

    expect([await read(0), heard]).toEqual([[0, 1], [1]]);
  });

  it('is never given what the log has lost, though the feed has not noticed yet', async () => {
    await add(store.writer, 1, 2);
    await loseAfter(1);
    await add(elsewhere, 8, 9);

    expect(await read(1)).toEqual([8, 9]);
  });
});

it.each([[[]], [[7, 8]], [[7, 8, 9]]])(
  'tells once of a loss, with %j stored since, and goes on',
  async (since) => {
    await add(store.writer, 1, 2);

    await loseAfter(1);
    if (since.length > 0) await add(elsewhere, ...since);

    await eventually(() => expect(losses).toBe(1));
    await add(elsewhere, 10);
    await eventually(() => expect(heard.at(-1)).toBe(10));
    expect(losses).toBe(1);
  },
);

it('is quiet a while after the last event, until it hears that the log has moved', async () => {
  expect(feed.isQuiet).toBe(false);

  const now = performance.now.bind(performance);
  const later = jest.spyOn(performance, 'now').mockImplementation(() => now() + 20_000);
  expect(feed.isQuiet).toBe(true);
  await add(store.writer, 1);
  await setImmediate();

  expect(feed.isQuiet).toBe(false);
  later.mockRestore();
});
