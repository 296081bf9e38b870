import { expect, it } from '@jest/globals';
import { execFileSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { verified } from '../support/admin.js';
import { createDatabase } from '../support/databases.js';
import { dataDirectory } from '../support/directories.js';
import { eventually } from '../support/eventually.js';
import { scrape } from '../support/metrics.js';
import { serve } from '../support/processes.js';
import { connectTo, environmentFor } from '../support/service.js';

const LD_PRELOAD = String(execFileSync('faketime', ['-f', '+0', 'printenv', 'LD_PRELOAD'])).trim();

async function startNode(location, FAKETIME, settings) {
  const clock = FAKETIME && {
    LD_PRELOAD,
    FAKETIME,
    FAKETIME_DONT_FAKE_MONOTONIC: '1',
    FAKETIME_FORCE_MONOTONIC_FIX: '0',
  };
  const node = await serve({ ...environmentFor(location), LOG_LEVEL: 'warn', ...clock, ...settings });
  return { ...node, ...(await connectTo(node.url)) };
}

const flagFalls = ({ anyone }, { id }) =>
  eventually(async () => expect((await anyone.game(id)).result).toMatchObject({ reason: 'timeout' }));

it.concurrent.each([
  ['+60', 'ahead of'],
  ['-60', 'behind'],
])('a node whose clock is at %s goes by the database’s, and warns', async (offset, side) => {
  const location = await createDatabase();
  const [right, wrong] = [await startNode(location), await startNode(location, offset)];
  const [ola, jan] = [await right.register(), await right.register()];
  const { id } = await right.play(ola, jan, [4, 4], { clock: { initialSeconds: 50 } });

  await sleep(3000);

  const game = await wrong.anyone.withToken(ola.token).dropDisc(id, 4);
  expect(game.status).toBe('playing');
  expect(game.clock.remainingMs.red).toBeLessThan(47_500);
  expect(Math.abs(Date.parse(game.events[0].at) - Date.now())).toBeLessThan(30_000);
  expect(Math.round((await scrape(wrong.url)).fourfold_clock_skew_seconds / 10)).toBe(offset / 10);
  expect(wrong.output.stderr).toContain(`clock is 60 s ${side} the database's`);
});

it.concurrent(
  'flags fall again after a start with the machine’s clock a day ahead, in old games and new',
  async () => {
    const location = { directory: dataDirectory() };
    const terms = { clock: { initialSeconds: 6 } };
    const first = await startNode(location);
    const tokens = [await first.register(), await first.register()].map(({ token }) => token);
    const playersAt = ({ anyone }) => tokens.map((token) => anyone.withToken(token));
    await first.kill('SIGTERM');

    const ahead = await startNode(location, '+1d');
    await playersAt(ahead)[0].cancelGame((await playersAt(ahead)[0].quickMatch(terms)).id);
    const old = await ahead.play(...playersAt(ahead), [4, 4], terms);
    await ahead.kill('SIGTERM');

    const node = await startNode(location);
    const [ola, jan] = playersAt(node);
    expect((await ola.dropDisc(old.id, 4)).status).toBe('playing');
    const matched = await ola.quickMatch(terms).then(() => jan.quickMatch(terms));
    await ola.dropDisc(matched.id, 4).then(() => jan.dropDisc(matched.id, 4));

    expect(Math.abs(Date.parse(matched.createdAt) - Date.now())).toBeLessThan(60_000);
    for (const game of [await node.play(ola, jan, [4, 4], terms), matched, old]) await flagFalls(node, game);
    expect((await verified(node.admin)).findings).toEqual([]);
  },
  180_000,
);

it.concurrent(
  'games with no clock that were timed in the future are abandoned too, with a warning',
  async () => {
    const location = { directory: dataDirectory() };
    const ahead = await startNode(location, '+365d');
    const players = [await ahead.register(), await ahead.register()];
    const [playing, waiting] = [await ahead.play(...players, [4, 4]), await players[0].createGame()];
    await ahead.kill('SIGTERM');

    const node = await startNode(location, undefined, { FOURFOLD_ABANDON_DAYS: String(3 / 86_400) });

    await flagFalls(node, playing);
    await eventually(async () => expect((await node.anyone.game(waiting.id)).status).toBe('cancelled'));
    expect(node.output.stderr).toContain('timed in the future');
    expect((await verified(node.admin)).findings).toEqual([]);
  },
  180_000,
);
