import { expect, it } from '@jest/globals';
import { randomUUID } from 'node:crypto';
import { ConnectionError, FourfoldClient } from '#client';
import { firstBreakInChain } from '../support/chain.js';
import { createDatabase, openDatabase } from '../support/databases.js';
import { serve } from '../support/processes.js';
import { connectTo, environmentFor } from '../support/service.js';

const TABLES = 16;
const KILLS_AFTER_MOVES = [150, 37, 260];

/** Columns are filled one by one on a board where nobody can win, so any number of moves is legal. */
const ENDLESS = { columns: 100, rows: 10, connect: 100 };
const columnOfMove = (index) => 1 + Math.floor(index / 10);

it('kill -9 in mid-play loses no acknowledged move, and a retry doubles none', async () => {
  const location = await createDatabase();
  let node = await serve(environmentFor(location));
  const { register, play } = await connectTo(node.url);
  const players = [await register(), await register()];
  const tables = [];
  while (tables.length < TABLES)
    tables.push({ id: (await play(...players, [], ENDLESS)).id, acknowledged: 0, key: randomUUID() });

  const client = (player) => new FourfoldClient({ url: node.url, token: player.token, retries: 0 });

  /** Until it is acknowledged, a move is sent with the same key, as a client must. */
  async function move(table) {
    const { id, acknowledged, key: idempotencyKey } = table;
    await client(players[acknowledged % 2]).dropDisc(id, columnOfMove(acknowledged), { idempotencyKey });
    Object.assign(table, { acknowledged: acknowledged + 1, key: randomUUID() });
  }

  for (const movesBeforeKill of KILLS_AFTER_MOVES) {
    let moves = 0;
    const ends = await Promise.allSettled(
      tables.map(async (table) => {
        for (;;) {
          await move(table);
          if (++moves === movesBeforeKill) node.kill('SIGKILL');
        }
      }),
    );
    expect(ends.map(({ reason }) => reason)).toEqual(Array(TABLES).fill(expect.any(ConnectionError)));
    await node.ended;
    node = await serve(environmentFor(location));

    for (const table of tables) {
      const stored = async () => (await client(players[0]).game(table.id)).moves.length;
      expect([table.acknowledged, table.acknowledged + 1]).toContain(await stored());
      await move(table);
      expect(await stored()).toBe(table.acknowledged);
    }
  }

  await node.kill('SIGKILL');
  const events = await (await openDatabase([], location)).query('SELECT * FROM events ORDER BY position');
  expect(firstBreakInChain(events)).toBeNull();
  expect(events.filter(({ type }) => type === 'DiscDropped')).toHaveLength(
    tables.reduce((sum, { acknowledged }) => sum + acknowledged, 0),
  );
}, 120_000);
