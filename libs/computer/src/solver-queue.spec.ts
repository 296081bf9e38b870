import { afterEach, beforeEach, expect, it, jest } from '@jest/globals';
import { PLACE_KEPT_MS, SolverQueue } from './solver-queue.js';

let queue, runs;

beforeEach(() => {
  jest.useFakeTimers();
  [queue, runs] = [new SolverQueue(), []];
});
afterEach(() => jest.useRealTimers());

const pass = (milliseconds = 0) => jest.advanceTimersByTimeAsync(milliseconds);
const begun = () => runs.map(({ key }) => key);
const finish = () => (runs.at(-1).resolve(runs.at(-1).key), pass());

/** `school/ann` is the player `ann` at the address `school`. */
function ask(who, key, atMostMs) {
  const [address, id] = who.split('/');
  const connection = new AbortController();
  const requester = { address, id, gone: connection.signal };
  const run = (signal) =>
    new Promise((resolve, reject) => {
      runs.push({ key, signal, resolve, reject });
      signal.addEventListener('abort', () => reject(signal.reason));
    });
  return {
    reply: queue.wait(requester, { key, run }, atMostMs).catch((error) => error.code ?? error.message),
    ahead: () => queue.ahead(requester, { key }),
    hangUp: () => (connection.abort(new Error('gone')), pass()),
  };
}

it('tells each how many games are ahead, where addresses and their callers take turns', async () => {
  const asked = [
    'school/ann a',
    'school/ann b',
    'school/bo c',
    'school/cy c',
    'school/di d',
    'home/ed e',
  ].map((line) => ask(...line.split(' ')));
  await pass();

  expect(asked.map(({ ahead }) => ahead())).toEqual([0, 4, 2, 2, 3, 1]);
  while (queue.length > 0) await finish();
  expect(begun()).toEqual([...'aecdb']);
  expect(await Promise.all(asked.map(({ reply }) => reply))).toEqual([...'abccde']);
});

it('drops the job of one who has gone, whether it waits or runs', async () => {
  const [ann, bo] = [ask('x/ann', 'a'), ask('x/bo', 'b'), ask('x/cy', 'c')];
  await bo.hangUp();
  await ann.hangUp();

  expect([begun(), runs[0].signal.aborted, queue.length]).toEqual([['a', 'c'], true, 1]);
});

it('goes on with a job for as long as anybody waits for it', async () => {
  const [ann, bo, cy, di] = [ask('x/ann', 'a'), ask('x/bo', 'a'), ask('x/cy', 'b'), ask('x/di', 'b')];
  await pass();
  await ann.hangUp();
  await cy.hangUp();
  await finish();
  await finish();

  expect([await bo.reply, await di.reply, begun()]).toEqual(['a', 'b', ['a', 'b']]);
});

it('keeps a place from one request to the next, and not for longer', async () => {
  ask('x/ann', 'a');
  const [bo, cy] = [ask('x/bo', 'b', 0), ask('x/cy', 'c', 0), ask('x/di', 'd')];
  await pass(PLACE_KEPT_MS - 1);
  const again = ask('x/bo', 'b', 3000);
  await pass(10);
  expect([await bo.reply, again.ahead(), cy.ahead()]).toEqual([undefined, 1, undefined]);

  await finish();
  await finish();
  expect([await again.reply, begun()]).toEqual(['b', [...'abd']]);
});

it.each([
  ['games', (index) => `game ${index}`, 11],
  ['requests for one game', () => 'game', 16],
])('refuses a caller too many %s', async (_, keyOf, allowed) => {
  const asked = Array.from({ length: allowed + 1 }, (_, index) => ask('x/ann', keyOf(index)));

  expect(await asked.at(-1).reply).toBe('rate-limited');
  while (queue.length > 0) await finish();
  expect(await asked.at(-2).reply).toBe(keyOf(allowed - 1));
});

it('tells of a failure, and goes on to the next', async () => {
  const [ann] = [ask('x/ann', 'a'), ask('x/bo', 'b')];
  await pass();
  runs[0].reject(new Error('broken'));
  await pass();

  expect([await ann.reply, begun()]).toEqual(['broken', ['a', 'b']]);
});

it('turns everybody away on a stop', async () => {
  const asked = [ask('x/ann', 'a'), ask('x/bo', 'b')];
  await pass();
  queue.onModuleDestroy();
  asked.push(ask('x/cy', 'c'));

  expect(await Promise.all(asked.map(({ reply }) => reply))).toEqual(Array(3).fill('unavailable'));
  expect([begun(), runs[0].signal.aborted]).toEqual([['a'], true]);
});
