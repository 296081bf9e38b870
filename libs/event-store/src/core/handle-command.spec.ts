import { expect, it } from '@jest/globals';
import { emptyFold } from './folds.js';
import { handleCommand } from './handle-command.js';
import { WrongExpectedVersion } from './refusals.js';
import { Streams } from './streams.js';

// The loop needs no Postgres: an array will do for a log.

const STREAM = 'account-1';
const ACCOUNT = { evolve: (balance = 0, { data }) => balance + data.amount };

const paid = (amount) => ({ type: 'Paid', data: { amount } });

function logOf(...amounts) {
  const events = [];
  const add = (event) => events.push({ ...event, version: events.length + 1, at: 'then' });
  amounts.map(paid).forEach(add);
  return {
    add,
    amounts: () => events.map(({ data }) => data.amount),
    readStream: async (_, after) => events.slice(after),
    async append({ streams }) {
      const wrong = streams.find(({ expectedVersion }) => expectedVersion !== events.length);
      if (wrong) return { kind: 'wrong-version', stream: wrong.stream };
      streams[0].events.forEach(add);
      return { kind: 'stored', position: events.length };
    },
  };
}

const handle = (log, decide, remembered) =>
  handleCommand(
    { stream: STREAM, decide, remembered, timeAfter: () => 0, metadata: {} },
    new Streams(ACCOUNT, log, new Map()),
    log,
  );

function withdraw(balance, amount) {
  if (!(balance >= amount)) throw new RangeError('Overdrawn');
  return [paid(-amount)];
}

it('loads, decides and appends', async () => {
  const log = logOf(10);

  const { after } = await handle(log, (balance) => withdraw(balance, 3));

  expect([after.state, log.amounts()]).toEqual([7, [10, -3]]);
});

it('decides again if somebody appends between its load and its append', async () => {
  const [log, seen] = [logOf(10), []];

  const outcome = await handle(log, (balance) => {
    if (seen.push(balance) === 1) log.add(paid(-8));
    return withdraw(balance, 3);
  });

  expect([seen, log.amounts()]).toEqual([
    [10, 2],
    [10, -8],
  ]);
  expect(outcome).toEqual({ kind: 'refused', error: new RangeError('Overdrawn') });
});

it('refuses nothing on what it remembers', async () => {
  const log = logOf(10);

  await handle(log, (balance) => withdraw(balance, 3), emptyFold(STREAM));

  expect(log.amounts()).toEqual([10, -3]);
});

it('leaves a conflict in another stream to its caller, since its own decision would be the same', async () => {
  const otherStreams = [{ stream: 'account-2', expectedVersion: 9, events: [paid(3)] }];

  expect(await handle(logOf(10), () => ({ events: [paid(-3)], otherStreams }))).toEqual({
    kind: 'refused',
    error: new WrongExpectedVersion('account-2'),
  });
});
