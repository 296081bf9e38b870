import { beforeAll, expect, it } from '@jest/globals';
import { setTimeout as sleep } from 'node:timers/promises';
import { eventually } from '../support/eventually.js';
import { startService } from '../support/service.js';
import { inspect, isInSight, newcomer, SCREENS, signedIn, visit } from './browser.js';

const PHONE = { viewport: SCREENS.phone, hasTouch: true };

let service, url;

beforeAll(async () => {
  service = await startService();
  ({ url } = service);
});

const gameIdIn = (page) => page.waitForURL(/games/).then(() => page.url().split('/').at(-1));
const statusOf = async (id) => (await service.anyone.game(id)).status;

async function seeking(page, clock) {
  await page.follow('Play');
  await page.getByLabel('Clock').selectOption(clock);
  await page.choose('Quick match');
  return gameIdIn(page);
}

async function playingAt(moves, settings, options) {
  const players = [await service.register(), await service.register()];
  const { id } = await service.play(...players, moves, settings);
  const page = await signedIn(url, players[0], options);
  await page.goto(`${url}/#/games/${id}`);
  await page.getByRole('toolbar').waitFor();
  return { page, id, players };
}

it('a double click against the easy computer is one disc, though it has answered in between', async () => {
  const page = await newcomer(url, 'Hasty');
  await page.choose('easy');
  const id = await gameIdIn(page);
  await page.getByRole('button', { name: 'Column 4' }).hover();
  const click = (clickCount) => page.mouse.down({ clickCount }).then(() => page.mouse.up({ clickCount }));

  await click(1);
  await page.sees('Computer (green) dropped a disc');
  await click(2);

  await sleep(600);
  await page.drop(1);
  expect((await service.anyone.game(id)).moves.filter((_, move) => move % 2 === 0)).toEqual([4, 1]);
});

it('a quick match lasts while its tab does, on any page, and lapses when that is closed', async () => {
  const [stays, leaves] = [
    await signedIn(url, await service.register()),
    await signedIn(url, await service.register()),
  ];
  const kept = await seeking(stays, '60+0');
  await stays.follow('Ranking');
  await stays.sees('You are waiting for an opponent on 7 × 6 · 4 in a line · 1 min.');
  await sleep(2000);
  const left = await seeking(leaves, '30+1');

  await leaves.close();

  await sleep(15_000);
  await eventually(async () => expect(await statusOf(left)).toBe('cancelled'));
  expect(await statusOf(kept)).toBe('waiting');
  await stays.follow('See the game');
  await stays.choose('Stop waiting');
  await stays.sees('cancelled the game');
});

it('a player who asks on two clocks gets one game, hears of it on another page, and can abort it', async () => {
  const [player, rival] = [await service.register(), await service.register('Rival')];
  const page = await signedIn(url, player);
  const ids = [await seeking(page, '180+2'), await seeking(page, '86400+86400')];
  await page.sees('1 day + 1 day a move');
  await page.follow('Watch');

  await rival.quickMatch({ clock: { initialSeconds: 180, incrementSeconds: 2 } });

  await page.sees('Your game against Rival has begun.');
  await page.lacks('You are waiting');
  expect(await Promise.all(ids.map(statusOf))).toEqual(['playing', 'cancelled']);
  await inspect(page, 'game-begun');
  await page.follow('Go to the game');
  await page.confirm('Abort');
  await page.sees(`${player.name} aborted the game.`);
  expect((await rival.playerStats(player.id)).played).toBe(0);
});

it('a move is made beside eight tabs that watch other games, and those follow theirs', async () => {
  const { page, id } = await playingAt([]);
  const others = [await service.register(), await service.register('Second')];
  const watched = [];
  for (let tabs = 0; tabs < 8; tabs++) {
    const game = await service.play(...others, [1]);
    const tab = await page.newTab(`${url}/#/games/${game.id}`);
    await tab.sees('Second (green) to move.');
    watched.push({ game, tab });
  }

  await page.drop(4);

  expect((await service.anyone.game(id)).moves).toEqual([4]);
  for (const { game } of watched) await others[1].dropDisc(game.id, 7);
  for (const { tab } of watched) await tab.sees('Second (green) dropped a disc in column 7.');
});

it('a move on a stalled connection says that it is under way, and is made once', async () => {
  const { page, id } = await playingAt([], {}, { ...PHONE, timezoneId: 'Asia/Tokyo' });
  let goOn;
  const stall = new Promise((resolve) => (goOn = resolve));
  await page.route('**/moves', (route) => stall.then(() => route.fetch()).then(() => route.abort()), {
    times: 1,
  });

  await page.getByRole('button', { name: 'Column 3' }).tap();

  await page.sees('Sending your move in column 3…');
  expect(await page.locator('.column.sent').getAttribute('aria-label')).toMatch(/^Column 3/);
  goOn();
  await page.sees('dropped a disc in column 3');
  await page.lacks('Sending your move');
  expect((await service.anyone.game(id)).moves).toEqual([3]);
});

it('a move whose reply never comes does not hold up the next', async () => {
  const { page, id, players } = await playingAt([]);
  await page.route('**/moves', (route) => route.fetch(), { times: 1 });
  await page.drop(3);
  await players[1].dropDisc(id, 3);

  await page.drop(5);

  expect((await service.anyone.game(id)).moves).toEqual([3, 3, 5]);
});

it('a resignation that fails says so, though the opponent has moved meanwhile', async () => {
  const { page, id, players } = await playingAt([4, 4, 3]);
  await page.route('**/resign', (route) => route.abort());
  await page.confirm('Resign');

  await players[1].dropDisc(id, 1);

  await page.sees('No answer came from the server');
});

it('a second device that joined in the wait does not ask again once that is over', async () => {
  const [player, terms] = [
    await service.register(),
    { clock: { initialSeconds: 600, incrementSeconds: 5 }, waitSeconds: 15 },
  ];
  const { id } = await player.quickMatch(terms);
  const page = await signedIn(url, player);
  expect(await seeking(page, '600+5')).toBe(id);
  await page.goto(`${url}/health/live`);
  await eventually(async () => expect(await statusOf(id)).toBe('cancelled'));
  await page.clock.install({ time: Date.now() + 60_000 });

  await page.goto(url);

  await page.sees('You are no longer waiting');
  expect((await player.games({ player: player.id })).items).toMatchObject([{ status: 'cancelled' }]);
});

it('a suspended player sees their game end, in a closed club too', async () => {
  const club = await startService({ FOURFOLD_READS: 'players' });
  const players = [await club.register('Cheat'), await club.register()];
  const { id } = await club.play(...players, [4, 4]);
  const page = await signedIn(club.url, players[0]);
  await page.goto(`${club.url}/#/games/${id}`);
  await page.sees('To move');

  await club.admin.suspend(players[0].id);

  await page.sees('You resigned');
  expect(await page.getByText('To move').count()).toBe(0);
});

it('on a phone, an offer of a draw is in sight, and larger cells open on the last move', async () => {
  const { page, id, players } = await playingAt([28, 29], { columns: 30, rows: 20, connect: 5 }, PHONE);

  await page.choose('Larger cells');
  await eventually(async () => expect(await isInSight(page.locator('.cell:has(.last)'))).toBe(true));
  await players[1].draw(id, 'offer');

  expect(await isInSight(page.getByRole('button', { name: 'Accept' }))).toBe(true);
  await page.choose('Larger cells');
  await inspect(page, 'draw-offer');
});

it('the choices of a new game fit a phone with large text', async () => {
  const page = await visit(url, PHONE);

  await page.evaluate(`document.documentElement.style.fontSize = '200%'`);

  const spills = (all) =>
    all.filter((part) => part.scrollWidth > part.clientWidth).map((part) => part.textContent);
  expect(await page.locator('.segments, .card, html').evaluateAll(spills)).toEqual([]);
});

it('many invitations from one player fold into one, and are declined together', async () => {
  const [player, pest, friend] = [
    await service.register(),
    await service.register('Pest'),
    await service.register('Friend'),
  ];
  for (const inviter of [friend, ...Array(20).fill(pest)]) await inviter.createGame({ opponent: player.id });
  const page = await signedIn(url, player);
  await page.follow('Play');
  await page.sees('20 invitations from Pest');
  expect(await page.getByRole('link', { name: /You are invited/ }).count()).toBe(1);
  await inspect(page, 'invitations');

  await page.confirm('Decline all');

  await page.sees('Declined 20 invitations from Pest.');
  expect((await player.games({ player: player.id, status: 'waiting' })).items).toMatchObject([
    { players: { red: { name: 'Friend' } } },
  ]);
});
