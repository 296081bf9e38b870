import { beforeAll, describe, expect, it } from '@jest/globals';
import { readFileSync } from 'node:fs';
import { eventually } from '../support/eventually.js';
import { ADMIN_TOKEN, FIRST_WINS, startService } from '../support/service.js';
import {
  adminAt,
  followLink,
  inspect,
  isInSight,
  OWN,
  SCREENS,
  signedIn,
  storageOf,
  tokenIn,
  unlockAdmin,
} from './browser.js';

let service, url;

beforeAll(async () => {
  service = await startService({ FOURFOLD_READS: 'players' });
  ({ url } = service);
});

async function downloaded(page, button) {
  const [download] = await Promise.all([page.waitForEvent('download'), page.choose(button)]);
  return [download.suggestedFilename(), JSON.parse(readFileSync(await download.path(), 'utf8'))];
}

describe('downloading a player’s data', () => {
  let ola, game;

  beforeAll(async () => {
    ola = await service.register('<b>Ola</b>');
    game = await service.play(ola, await service.register(), FIRST_WINS);
    await service.admin.voidGame(game.id, 'other', { note: 'Wrong board' });
  });

  it('on a phone says what is under way, saves nothing if no reply comes, and works the next time', async () => {
    const page = await signedIn(url, ola, { viewport: SCREENS.phone, timezoneId: 'Pacific/Auckland' });
    const files = [];
    page.on('download', (download) => files.push(download));
    await page.loseReplies('**/v1/me/export');

    await page.choose('Download my data');
    await page.sees('Gathering the data of <b>Ola</b>…');
    expect(await isInSight(page.getByText('Gathering the data'))).toBe(true);
    await page.sees('The server cannot be reached.');
    expect(files).toEqual([]);
    await page.unrouteAll();

    const [name, data] = await downloaded(page, 'Download my data');
    expect([name, data.account.name, data.games[0].id, data.notes]).toEqual([
      `fourfold-${ola.id}.json`,
      ola.name,
      game.id,
      undefined,
    ]);
    await page.sees(`Downloaded the data of <b>Ola</b>, as ${name}.`);
    expect(await isInSight(page.getByText('Downloaded the data'))).toBe(true);
    await inspect(page, 'own-data');
  });

  it('in the console has the notes', async () => {
    const page = await adminAt(url, 'players');
    await page.choose(`Manage ${ola.name}`);

    const [, data] = await downloaded(page, 'Download their data');

    expect(data.notes).toMatchObject([{ gameId: game.id, note: 'Wrong board' }]);
    await page.sees('Downloaded the data of <b>Ola</b>');
    await inspect(page, 'player-data');
  });
});

it.each(['Lock', 'Sign out'])('after %s, the tab shows none of a closed club’s names', async (button) => {
  const [winner, loser] = [await service.register(), await service.register()];
  const { id } = await service.play(winner, loser, FIRST_WINS);
  const page = await (button === 'Lock' ? adminAt(url, 'games') : signedIn(url, loser));
  const places = ['ranking', `players/${winner.id}`, `games/${id}`, 'watch'];
  for (const place of places) {
    await page.goto(`${url}/#/${place}`);
    await page.sees(winner.name);
  }
  await page.goto(`${url}/#/${button === 'Lock' ? 'admin' : 'account'}`);

  await (button === 'Lock'
    ? page.getByRole('button', { name: 'Lock', exact: true }).click()
    : page.confirm(button));

  for (const place of places) {
    await page.goto(`${url}/#/${place}`);
    expect(await page.content()).not.toContain(winner.name);
    await page.sees('This needs a valid token.');
    expect([await page.content(), await page.locator('canvas').count()]).toEqual([
      expect.not.stringContaining(winner.name),
      0,
    ]);
  }
});

describe('an erased player is in no tab’s storage', () => {
  const forgets = (tabs, ...traces) =>
    eventually(async () => {
      for (const tab of tabs) expect(await storageOf(tab)).not.toMatch(new RegExp(traces.join('|')));
    });

  /** The console registers them, and so has their card. Another tab is signed in as them. */
  async function consoleAndPlayer(name) {
    const desk = await adminAt(url, 'players');
    for (const each of [`Friend of ${name.slice(0, 3)}`, name]) {
      await desk.enter('Name', each);
      await desk.choose('Register');
      await desk.sees(`${each} is registered.`);
    }
    const link = await desk.getByRole('textbox', { name: `Sign-in link of ${name}` }).inputValue();
    const own = await followLink(await desk.newTab(link));
    const { id } = await service.admin.player(name);
    return { desk, own, id, token: await tokenIn(own) };
  }

  it('once another tab has erased them: no card, draft of a game or quick match', async () => {
    const { desk, own, id, token } = await consoleAndPlayer('Zofia');
    await desk.follow('Record');
    await desk.getByRole('group', { name: 'The first seat' }).getByRole('textbox').fill('Zofia');
    await desk.keyboard.press('Enter');
    await desk.locator('.contender').getByText('Zofia').waitFor();
    await own.follow('Play');
    await own.choose('Quick match');
    await eventually(async () => expect(await storageOf(own)).toContain('waitSeconds'));
    await unlockAdmin(own, ADMIN_TOKEN);
    await own.follow('Players');
    await own.choose('Manage Zofia');

    await own.confirm('Erase');

    await forgets([desk, own], 'Zofia', id, token);
    expect(await storageOf(desk)).toContain('Friend of Zof');
  });

  it('once the console has erased them, though its reply is lost', async () => {
    const { desk, own, id, token } = await consoleAndPlayer('Tadek');
    await desk.choose('Manage Tadek');
    await desk.route(`**/v1/admin/players/${id}`, (route) =>
      route.request().method() === 'DELETE' ? route.fetch().then(() => route.abort()) : route.continue(),
    );

    await desk.confirm('Erase');

    await own.sees('Type your code');
    await forgets([desk, own], 'Tadek', id, token);
  });

  it('nor in an enrolment that another tab has had no answer to', async () => {
    const enrolling = await adminAt(url, 'players/enrol');
    await enrolling.getByLabel('Or paste cells').fill('Name\nWanda\nWitek\n');
    await enrolling.loseReplies('**/v1/admin/players/batch');
    await enrolling.choose('Enrol 2 players');
    await eventually(() => service.admin.player('Wanda'));
    await enrolling.reload();
    await enrolling.unrouteAll({ behavior: 'ignoreErrors' });
    const desk = await enrolling.newTab(url);
    await unlockAdmin(desk, ADMIN_TOKEN);
    await desk.follow('Players');
    await desk.choose('Manage Wanda');

    await desk.confirm('Erase');

    await forgets([enrolling], 'Wanda');
    await enrolling.choose('Send it again');
    await enrolling.getByRole('textbox', { name: 'Sign-in link of Witek' }).waitFor();
  });

  it('when that was done on another device, in a closed club, while the page was shut', async () => {
    const [first, last] = [await service.register('Irena'), await service.register('Igor')];
    const page = await signedIn(url, first);
    await page.goto(`${url}/#/account?token=${last.token}`);
    await page.choose(OWN);
    await page.sees('You are signed in as Igor.');
    await page.goto(`${url}/health/live`);

    for (const { id } of [first, last]) await service.admin.erase(id);
    await page.goto(url);

    await forgets([page], ...[first, last].flatMap(({ id, name, token }) => [id, name, token]));
  });
});
