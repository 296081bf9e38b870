import { beforeAll, expect, it } from '@jest/globals';
import { createDatabase } from '../support/databases.js';
import { freePort } from '../support/ports.js';
import { serve } from '../support/processes.js';
import { connectTo, environmentFor, FIRST_WINS } from '../support/service.js';
import { adminAt, SCREENS, signedIn, visit } from './browser.js';

const PHONE = { viewport: SCREENS.phone, hasTouch: true };
const SUSPENDED = 'An admin has suspended you';

/** After `deafen()`, the streams that are open stay so, and carry nothing. */
const DEAFENABLE = `{
  const { fetch } = window;
  let era = 0;
  window.deafen = () => era++;
  window.fetch = async (...request) => {
    const [response, born] = [await fetch(...request), era];
    if (!response.headers.get('content-type')?.includes('event-stream')) return response;
    const transform = (chunk, out) => born === era && out.enqueue(chunk);
    return new Response(response.body.pipeThrough(new TransformStream({ transform })), response);
  };
}`;

const WAKE = `document.dispatchEvent(new Event('visibilitychange', { bubbles: true }))`;

let environment, node, service, url;

beforeAll(async () => {
  environment = { ...environmentFor(await createDatabase()), PORT: String(await freePort()) };
  node = await serve(environment);
  service = await connectTo((url = node.url), { retries: 2 });
});

async function playingAt(moves, settings) {
  const [player, opponent] = [await service.register(), await service.register()];
  const page = await signedIn(url, player, PHONE);
  const { id } = await service.play(player, opponent, moves, settings);
  await page.goto(`${url}/#/games/${id}`);
  await page.getByRole('toolbar').waitFor();
  return { page, id, player, opponent };
}

/** Holds the next such request back, until the function that it resolves with is called. */
async function delay(page, pattern) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route(pattern, (route) => released.then(() => route.continue()), { times: 1 });
  return release;
}

const tap = (page, column) => page.getByRole('button', { name: `Column ${column}:` }).tap({ force: true });
const disc = (page, count) => page.locator('.board .disc').nth(count - 1);
const settled = (page) => page.locator('.doing').waitFor({ state: 'detached' });
const movesOf = async (id) => (await service.anyone.game(id)).moves;
const redClock = (page) => page.getByRole('timer', { name: 'Time left for red' });

it('a move that crosses an offer of a draw is played, once, though it is tapped again and a reply is lost', async () => {
  const { page, id, opponent } = await playingAt([4, 4]);
  await page.loseReplies('**/moves', 1);
  const release = await delay(page, '**/moves');
  await tap(page, 3);
  await opponent.draw(id, 'offer');
  await page.sees('A draw?');
  const marked = await page.locator('.column.sent').count();
  await page.keyboard.press('3');

  release();

  await disc(page, 3).waitFor();
  await settled(page);
  expect(marked).toBe(1);
  expect(await movesOf(id)).toEqual([4, 4, 3]);
  expect(await page.getByRole('alert').count()).toBe(0);
});

it('a move is played while the player’s own offer of a draw is on its way', async () => {
  const { page, id } = await playingAt([4, 4]);
  await delay(page, '**/draw');
  await page.choose('Offer a draw');

  await page.drop(3);

  expect(await movesOf(id)).toEqual([4, 4, 3]);
});

it('a move that meets another board is not played, and the page says so for a while', async () => {
  const { page, id, player, opponent } = await playingAt([4, 4]);
  const release = await delay(page, '**/moves');
  await tap(page, 3);
  await player.dropDisc(id, 1);
  await opponent.dropDisc(id, 2);
  await disc(page, 4).waitFor();

  release();

  await page.sees('The board changed before your move in column 3 arrived, so it was not played.');
  expect(await movesOf(id)).toEqual([4, 4, 1, 2]);
  await page.lacks('The board changed');
});

it('a move that comes after the opponent has resigned says so', async () => {
  const { page, id, opponent } = await playingAt([4, 4]);
  const release = await delay(page, '**/moves');
  await tap(page, 3);
  await opponent.resign(id);

  release();

  await page.sees('The game ended before your move in column 3 arrived.');
});

it('a move that comes after its player’s flag has fallen says so, and the clock stands at 0:00', async () => {
  const { page } = await playingAt([4, 4], { clock: { initialSeconds: 10 } });
  const released = page.waitForSelector('.game.finished');
  await page.route('**/moves', (route) => released.then(() => route.continue()).catch(() => undefined));

  await tap(page, 3);

  await released;
  await page.sees('The game ended before your move in column 3 arrived.');
  expect(await redClock(page).innerText()).toBe('0:00');
});

it('a refusal is seen though the game moves on just after it, or just before', async () => {
  const { page, id, opponent } = await playingAt([4, 4, 3]);
  await tap(page, 5);
  await page.sees('It is not your turn');
  await opponent.dropDisc(id, 1);
  await page.sees('It was not your turn yet, so that move was not played.');

  await opponent.draw(id, 'offer');
  const release = await delay(page, '**/draw');
  await page.choose('Accept');
  await page.drop(7);
  release();
  await page.sees('Your opponent has no offer of a draw standing.');
});

it('a move that the stream has shown is not called doubtful when all its replies are lost', async () => {
  const { page, id } = await playingAt([4, 4]);
  await page.loseReplies('**/moves');

  await page.drop(3);

  await settled(page);
  expect(await page.getByText('No answer came').count()).toBe(0);
  expect(await movesOf(id)).toEqual([4, 4, 3]);
});

it.each([
  ['wakes', WAKE],
  ['comes back online', `dispatchEvent(new Event('online'))`],
  ['wakes with no event', `{ const { now } = Date; Date.now = () => now() + 60_000; }`],
])('a device that %s with a dead stream shows the board, and the next move', async (_, wake) => {
  const { page, id, player, opponent } = await playingAt([4]);
  await page.addInitScript(DEAFENABLE);
  await Promise.all([page.waitForResponse(`**/games/${id}/stream`), page.reload()]);
  await disc(page, 1).waitFor();
  await page.evaluate('deafen()');
  await opponent.dropDisc(id, 5);

  await page.evaluate(wake);

  await disc(page, 2).waitFor();
  await player.dropDisc(id, 6);
  await disc(page, 3).waitFor();
});

it('coming back to a tab repeats no report that is fresh', async () => {
  await service.play(await service.register(), await service.register(), FIRST_WINS);
  const page = await adminAt(url, 'games');
  const isReport = (request) => request.url().includes('/v1/admin/fair-play');
  await Promise.all([page.waitForResponse(isReport), page.goto(`${url}/#/admin/fair-play`)]);
  await page.locator('.skeleton').first().waitFor({ state: 'detached' });
  const reports = [];
  page.on('request', (request) => isReport(request) && reports.push(request.url()));

  await page.evaluate(WAKE);
  await page.evaluate(`fetch('health/live').then(() => undefined)`);

  expect(reports).toEqual([]);
});

it('in an outage the time is not known, in a tab that polls too, and then it is the server’s', async () => {
  const { page: polling, id } = await playingAt([4, 4], { clock: { initialSeconds: 600 } });
  const streaming = await polling.newTab(polling.url());
  await redClock(streaming)
    .getByText(/\d:\d\d/)
    .waitFor();

  await node.kill('SIGKILL');
  try {
    for (const page of [streaming, polling]) {
      await redClock(page).getByText('Not known').waitFor();
      expect(await page.getByRole('alert').count()).toBe(0);
      await page.sees('The connection is lost');
    }
  } finally {
    node = await serve(environment);
  }

  for (const page of [streaming, polling]) {
    const shown = await redClock(page)
      .getByText(/\d:\d\d/)
      .innerText();
    const [minutes, seconds] = shown.split(':').map(Number);
    const { remainingMs } = (await service.anyone.game(id)).clock;
    expect(minutes * 60 + seconds).toBeGreaterThanOrEqual(Math.floor(remainingMs.red / 1000));
    await page.lacks('The connection is lost');
  }
});

it('a short clock does not run out on a server that has gone silent', async () => {
  const [first, second] = [await service.register(), await service.register()];
  const page = await signedIn(url, first);
  await page.addInitScript(DEAFENABLE);
  const { id } = await service.play(first, second, [4, 4], { clock: { initialSeconds: 15 } });
  await page.goto(`${url}/#/games/${id}`);
  await Promise.all([page.waitForResponse(`**/games/${id}/stream`), page.reload()]);
  await redClock(page).waitFor();

  await page.route(`**/games/${id}`, () => undefined);
  await page.evaluate('deafen()');

  await redClock(page).getByText('Not known').waitFor();
  expect(await page.locator('.clock.low').count()).toBe(0);
});

it('a spectator with a stream asks for nothing more, though the clock is low and minutes pass', async () => {
  const page = await visit(url);
  await page.clock.install();
  const players = [await service.register(), await service.register()];
  const { id } = await service.play(...players, [4, 4], { clock: { initialSeconds: 12 } });
  await page.goto(`${url}/#/games/${id}`);
  await page.reload();
  await page.locator('.clock.low').waitFor();
  const asked = [];
  page.on('request', (request) => asked.push(request.url().split(id)[1]));

  await page.clock.runFor(6000);
  expect(asked.filter((path) => path === '')).toEqual([]);
  await page.clock.runFor(120_000);
  expect(asked).not.toContain('/ratings');
});

it('a player is told of a suspension in a game, on other pages and on signing in, until it is lifted', async () => {
  const { page, player } = await playingAt([4, 4]);

  await service.admin.suspend(player.id);

  await page.sees(SUSPENDED);
  expect(await player.me()).toMatchObject({ suspended: true });
  await page.follow('Ranking');
  await page.sees(SUSPENDED);
  await (await signedIn(url, player)).sees(SUSPENDED);
  await page.follow('Play');
  await page.choose('Quick match');
  await page.getByRole('alert').getByText('You are suspended').waitFor();

  const reopened = page.waitForResponse((reply) => reply.url().includes('/me/stream') && reply.ok());
  await service.admin.reinstate(player.id);
  await page.lacks(SUSPENDED);
  await reopened;
  expect(await player.me()).not.toHaveProperty('suspended');
});
