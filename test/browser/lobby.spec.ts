import { beforeAll, describe, expect, it } from '@jest/globals';
import { setTimeout as sleep } from 'node:timers/promises';
import { eventually } from '../support/eventually.js';
import { FIRST_WINS, startService } from '../support/service.js';
import { inspect, SCREENS, signedIn, storageOf, visit } from './browser.js';

let service, url;

beforeAll(async () => {
  service = await startService();
  ({ url } = service);
});

const gameIdIn = (page) => page.waitForURL(/games/).then(() => page.url().split('/').at(-1));
const statusOf = async (id) => (await service.anyone.game(id)).status;

it('a friend’s seat is not offered under Watch, and an open game’s is', async () => {
  const page = await signedIn(url, await service.register('Host'));
  await page.follow('Play');
  await page.choose('Invite a friend');
  const invitation = await gameIdIn(page);
  expect((await service.anyone.games({ player: 'Host' })).items).toEqual([]);
  await page.follow('Play');
  await page.sees('Unlisted');
  await page.choose('Open game');
  const open = await gameIdIn(page);

  const stranger = await visit(`${url}/#/watch`);

  await stranger.locator(`a[href$="${open}"]`).waitFor();
  expect(await stranger.content()).not.toContain(invitation);
});

describe('a quick match', () => {
  async function seeking(clock, prepare) {
    const player = await service.register();
    const page = await signedIn(url, player);
    await prepare?.(page);
    await page.follow('Play');
    await page.getByLabel('Clock').selectOption(clock);
    await page.choose('Quick match');
    const id = await gameIdIn(page);
    await page.sees('Stop waiting');
    const [initialSeconds, incrementSeconds] = clock.split('+').map(Number);
    const rival = await service.register();
    return { page, id, meet: () => rival.quickMatch({ clock: { initialSeconds, incrementSeconds } }) };
  }

  const endOf = (id) =>
    eventually(async () => {
      const { type, data } = (await service.anyone.events(id)).items.at(-1);
      expect(type).toBe('GameCancelled');
      return data.reason;
    });
  const close = (page) => Promise.all([page.waitForEvent('close'), page.close({ runBeforeUnload: true })]);

  it('is kept by another tab, and ends as the last is closed', async () => {
    const { page, id, meet } = await seeking('60+0');
    const other = await page.newTab(`${url}/#/ranking`);
    await other.sees('You are waiting for an opponent');

    await close(other);
    await sleep(1000);
    expect(await statusOf(id)).toBe('waiting');
    await close(page);

    expect(await endOf(id)).toBe('withdrawn');
    expect((await meet()).status).toBe('waiting');
  });

  it('is not kept by a hidden tab, which goes on with it once that is shown', async () => {
    const { page, id, meet } = await seeking('86400+86400');
    const other = await page.newTab(`${url}/#/ranking`);
    await other.sees('You are waiting for an opponent');
    const setHidden = (value) =>
      other.evaluate(`Object.defineProperty(document, 'hidden', { value: ${value}, configurable: true });
        dispatchEvent(new Event('visibilitychange'))`);
    await setHidden(true);
    await page.keyboard.press('Shift');
    await sleep(500);

    await close(page);
    expect(await endOf(id)).toBe('withdrawn');
    await other.lacks('You are waiting for an opponent');
    await setHidden(false);

    await other.sees('You are waiting for an opponent');
    expect((await meet()).status).toBe('playing');
  });

  it('goes on after a reload, and after a short visit elsewhere', async () => {
    const { page, id, meet } = await seeking('30+1');

    await page.reload();
    await page.waitForURL(({ hash }) => !hash.includes(id));
    const second = await gameIdIn(page);
    await page.sees('Stop waiting');
    await page.goto(`${url}/health/live`);
    expect(await endOf(second)).toBe('withdrawn');
    await page.goBack();
    await page.waitForURL(({ hash }) => !hash.includes(second));

    expect(await meet()).toMatchObject({ id: await gameIdIn(page), status: 'playing' });
    await page.sees('Abort');
  });

  it('that has begun unnoticed is not ended by a reload, and no other is sought', async () => {
    const { page, id, meet } = await seeking('180+2', (tab) => tab.route(/\/stream/, () => undefined));
    const { players } = await meet();

    await page.reload();

    await page.sees('Abort');
    await eventually(async () => expect(await page.evaluate('localStorage["fourfold:/:seeks"]')).toBe('[]'));
    expect((await service.anyone.games({ player: players.red.id })).items).toMatchObject([
      { id, status: 'playing' },
    ]);
  });

  it('lapses if the last request is lost', async () => {
    const { page, id } = await seeking('600+5');
    await page.evaluate('void (window.fetch = () => new Promise(() => {}))');

    await close(page);

    await sleep(12_000);
    expect(await endOf(id)).toBe('expired');
  });
});

describe('an offer', () => {
  async function afterGame(name, options) {
    const players = [await service.register(), await service.register(name)];
    const { id } = await service.play(...players, FIRST_WINS);
    return { id, players, page: await signedIn(url, players[0], options) };
  }

  it('of a rematch is accepted on another page, after a reload and with the reply lost', async () => {
    const { id, players, page } = await afterGame('Keen', { viewport: SCREENS.phone });
    await page.follow('Ranking');

    const rematch = await players[1].rematch(id);

    await page.sees('Keen offers a rematch.');
    await page.reload();
    await page.sees('Keen offers a rematch.');
    await inspect(page, 'rematch-offer');
    await page.loseReplies('**/join', 1);
    await page.choose('Accept');
    expect(await gameIdIn(page)).toBe(rematch.id);
    expect(await statusOf(rematch.id)).toBe('playing');
  });

  it('of a rematch is declined on the game’s page in a tab that polls, and its maker hears of that elsewhere', async () => {
    const { id, players, page } = await afterGame('Eager');
    await page.goto(`${url}/#/games/${id}`);
    await page.newTab(`${url}/#/account`).then((tab) => tab.sees('Your account'));
    const maker = await signedIn(url, players[1]);
    await maker.goto(`${url}/#/games/${id}`);
    await maker.choose('Rematch');
    await maker.sees('Stop waiting');
    await maker.follow('Ranking');

    await page.loseReplies('**/cancel', 1);
    await page.choose('Decline');

    await page.sees('You declined the rematch.');
    await page.getByRole('button', { name: 'Rematch' }).waitFor();
    await maker.sees(`${players[0].name} declined your rematch.`);
    await maker.choose('Dismiss');
    await maker.lacks('declined your rematch');

    await page.choose('Rematch');
    await page.sees('Stop waiting');
    await maker.choose('Decline');
    await page.sees(/Eager.* declined/);
  });

  it('of a rematch that is declined leaves both players with the game that they played', async () => {
    const { id, players, page } = await afterGame('Hopeful');
    await page.goto(`${url}/#/games/${id}`);
    await page.sees('You won');
    const maker = await signedIn(url, players[1], { viewport: SCREENS.phone });
    await maker.goto(`${url}/#/games/${id}`);
    await maker.choose('Rematch');
    const reason = page.locator('.headline-reason');
    await reason.getByText('asked for a rematch').waitFor();

    await page.choose('Decline');

    await page.getByRole('button', { name: 'Rematch' }).waitFor();
    expect(await reason.innerText()).toBe('4 in a line');
    await maker.follow('Last game');
    await maker.sees('You lost');
  });

  it('that was sent, or left for later, is forgotten by the browser as its player signs out', async () => {
    const { id, players, page } = await afterGame('Patient');
    const sent = await players[0].rematch(id);
    const received = await players[1].createGame({ opponent: players[0].id });
    await page.choose('Later');
    await page.lacks('Patient invites you');
    expect(await storageOf(page)).toContain(sent.id);

    await page.confirm('Sign out');

    await page.sees('Sign in');
    expect(await storageOf(page)).not.toMatch(new RegExp([sent.id, received.id, players[0].id].join('|')));
  });

  it('of a game by name says so if it was withdrawn just before the answer', async () => {
    const { players, page } = await afterGame('Fickle');
    const { id } = await players[1].createGame({ opponent: players[0].id, unlisted: true });
    await page.sees('Fickle invites you to play on 7 × 6');
    await page.route('**/join', (route) => players[1].cancelGame(id).then(() => route.continue()));

    await page.choose('Accept');

    await page.lacks('Fickle invites you');
    await page.sees('The invitation no longer stands.');
  });
});
