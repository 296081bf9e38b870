import { beforeAll, describe, expect, it } from '@jest/globals';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createDatabase } from '../support/databases.js';
import { temporaryDirectory } from '../support/directories.js';
import { range } from '../support/event-store.js';
import { writeLongGames } from '../support/long-games.js';
import { fourfold, serve } from '../support/processes.js';
import { ADMIN_TOKEN, connectTo, environmentFor } from '../support/service.js';

const heapOf = (megabytes) => ({ NODE_OPTIONS: `--max-old-space-size=${megabytes}` });

let url;

beforeAll(async () => {
  ({ url } = await serve({ ...environmentFor(await createDatabase()), ...heapOf(160) }));
}, 60_000);

describe('record, in a small heap,', () => {
  const file = () => join(temporaryDirectory(), 'games.csv');

  function dryRun(path, heap = 80) {
    const environment = { FOURFOLD_ADMIN_TOKEN: ADMIN_TOKEN, ...heapOf(heap) };
    return fourfold(['record', path, '--enrol', '--dry-run', '--url', url], environment).ended;
  }

  function dryRunOf(text, heap) {
    const path = file();
    writeFileSync(path, text);
    return dryRun(path, heap);
  }

  it('checks 40,000 games of 100 moves', async () => {
    const path = file();
    await writeLongGames(path, 40_000);

    expect(await dryRun(path)).toMatchObject({
      code: 0,
      stderr: expect.stringContaining('Would record 40,000 games'),
    });
  }, 180_000);

  it('checks a sheet with three million cells that it does not read', async () => {
    const notes = range(1, 1000).map((index) => `n${index % 10}`);
    const rows = `Ola,Tom,44,draw,${notes}\n`.repeat(3000);

    expect(await dryRunOf(`first,second,moves,winner,${notes}\n${rows}`)).toMatchObject({
      code: 0,
      stderr: expect.stringContaining('Would record 3,000 games'),
    });
  }, 180_000);

  it('refuses ten million empty lines', async () => {
    expect(await dryRunOf(`first,second,moves${'\r\n'.repeat(10_000_000)}`)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('at most 3,000,000 lines'),
    });
  }, 180_000);

  it('stops reading after 200,000 faults', async () => {
    const text = `first,second,moves,winner,date,columns,rows,connect,rated\n${',,m,w,d,c,r,k,t\n'.repeat(100_000)}`;

    expect(await dryRunOf(text, 128)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('And 199,908 more faults.'),
    });
  }, 180_000);

  it('refuses a line of ten million cells', async () => {
    expect(await dryRunOf(`first,second,moves\n\nOla,Tom,44${','.repeat(10_000_000)}\n`)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('Line 3: It is over a million characters long'),
    });
  }, 180_000);
});

it('a node with a small heap checks many of the largest batches at once', async () => {
  const admin = (await connectTo(url, { fetch, timeoutMs: 150_000 })).admin;
  const moves = range(0, 999).map((index) => 1 + Math.floor(index / 25));
  const game = { first: 'Ola', second: 'Tom', moves, winner: 'draw', columns: 41, rows: 25, connect: 41 };
  const games = range(1, 80).map((index) => ({ ...game, reference: `game-${index}` }));

  const replies = await Promise.all(range(1, 20).map(() => admin.recordGames(games, { dryRun: true })));

  expect(replies.flatMap(({ items }) => items.map(({ problem }) => problem.code))).toEqual(
    Array(1600).fill('player-not-found'),
  );
}, 180_000);

it.each([
  ['in the list', (many) => many],
  ['in a list within it', (many) => [many]],
])('a node with a small heap refuses a batch with 80,000 games %s', async (_, listOf) => {
  const { admin } = await connectTo(url);

  await expect(admin.recordGames(listOf(Array(80_000).fill({})))).rejects.toThrow(
    'games must be a list of 1 to 200 games.',
  );
});
