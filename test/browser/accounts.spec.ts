import { beforeAll, expect, it } from '@jest/globals';
import { refusal, startService } from '../support/service.js';
import { inspect, isInSight, newcomer, SCREENS, signedIn, visit } from './browser.js';

let service, url;

beforeAll(async () => {
  service = await startService();
  ({ url } = service);
});

const whoIsSignedIn = (page) => page.locator('.whoami').innerText();

async function tokenOf(page) {
  await page.goto(`${url}/#/account`);
  await page.choose('Show my sign-in link');
  return page.getByRole('textbox', { name: 'Token, for the terminal' }).inputValue();
}

it('erasing one of two at a screen names them, and signs nobody in, though the reply is lost', async () => {
  const page = await newcomer(url, 'Max');
  await page.choose('Two at this screen');
  await page.enter('The other player’s name', 'Lea');
  await page.choose('Start');
  await page.sees('Max (red) to move.');
  await page.goto(`${url}/#/account`);
  await page.route('**/v1/me', (route) =>
    route.request().method() === 'DELETE' ? route.fetch().then(() => route.abort()) : route.continue(),
  );

  await page.choose('Erase me');
  await page.sees('Erase Max for good?');
  await page.getByRole('dialog').getByRole('button', { name: 'Erase me' }).click();

  await page.sees('Max has been erased. Nobody is signed in.');
  expect([await whoIsSignedIn(page), await page.getByText('Erase me').count()]).toEqual(['Sign in', 0]);
  expect([await refusal(service.anyone.player('Max')), await refusal(service.anyone.player('Lea'))]).toEqual([
    '404 player-not-found',
    'accepted',
  ]);
  await page.reload();
  await page.choose('Sign in as Lea');
  await page.sees('You are signed in as Lea.');
});

it('a browser that an earlier release left keeps its player, and signing out switches to nobody', async () => {
  const players = [await service.register('Old'), await service.register('Older')];
  const value = JSON.stringify(players.map(({ id, name, token }) => ({ id, name, token })));
  const storageState = {
    cookies: [],
    origins: [{ origin: url, localStorage: [{ name: 'fourfold:/:accounts', value }] }],
  };
  const page = await visit(`${url}/#/account`, { storageState });
  expect(await whoIsSignedIn(page)).toBe('Old');

  await page.confirm('Sign out');

  await page.sees('Old is signed out.');
  expect(await whoIsSignedIn(page)).toBe('Sign in');
});

it('a player keeps their name when a reply to registering is lost', async () => {
  const page = await newcomer(url, 'Unlucky');
  await page.loseReplies('**/v1/players', 1);

  await page.choose('Invite a friend');

  await page.sees('Unlucky (red) is waiting for an opponent.');
});

it('and when every reply is lost, and the page too', async () => {
  const page = await newcomer(url, 'Cursed');
  await page.loseReplies('**/v1/players');
  await page.choose('Invite a friend');
  await page.sees('Starting a game…');
  await page.sees('No answer came from the server');
  await page.reload();

  await page.enter('Your name', 'cursed');
  await page.choose('Invite a friend');

  await page.sees('Cursed (red) is waiting for an opponent.');
});

it.each([
  ['one reply is', 1],
  ['all replies are', undefined],
])('Replace my token keeps the player, and signs the other device out, when %s lost', async (_, times) => {
  const player = await service.register();
  const [page, other] = [await signedIn(url, player), await signedIn(url, player)];
  await page.loseReplies('**/v1/me/token', times);

  await page.confirm('Replace my token');

  if (times) await page.sees(`${player.name} has a new token.`);
  await other.sees(`${player.name} is no longer signed in here.`);
  await page.lacks('Replacing your token…');
  await page.reload();
  await page.sees('Your account');
  await page.waitForFunction(
    (old) => !localStorage.getItem('fourfold:/:accounts').includes(old),
    player.token,
  );
  expect((await service.anyone.withToken(await tokenOf(page)).me()).id).toBe(player.id);
});

it('a rename is confirmed, and another device follows it and does not undo it', async () => {
  const player = await service.register('Before');
  const [page, other] = [await signedIn(url, player), await signedIn(url, player)];

  await page.enter('Your name', 'After');
  await page.choose('Rename');

  await page.sees('Before is now After.');
  await other.getByRole('banner').getByText('After').waitFor();
  expect(await other.getByLabel('Your name').inputValue()).toBe('After');
  await other.choose('Rename');
  await other.sees('Type the new name first.');
  expect((await player.me()).name).toBe('After');
});

it('a slow rename does not bring back a token that was replaced meanwhile, and a refusal follows whoever has left the page', async () => {
  const page = await signedIn(url, await service.register('Slow'));
  let goOn;
  const holdRenames = () => {
    const stall = new Promise((resolve) => (goOn = resolve));
    return page.route('**/v1/me', async (route) => {
      const response = await route.fetch();
      if (route.request().method() === 'PATCH') await stall;
      await route.fulfill({ response }).catch(() => undefined);
    });
  };
  await holdRenames();
  await page.enter('Your name', 'Slower');
  await page.choose('Rename');
  await page.confirm('Replace my token');
  await page.sees('has a new token.');
  goOn();
  await page.sees('Slow is now Slower.');
  expect((await service.anyone.withToken(await tokenOf(page)).me()).name).toBe('Slower');

  await holdRenames();
  await page.enter('Your name', (await service.register()).name);
  await page.choose('Rename');
  await page.follow('Watch');
  goOn();

  await page.sees('is taken.');
  await page.unrouteAll({ behavior: 'ignoreErrors' });
});

it('a rename whose reply is lost is confirmed, and then follows the next', async () => {
  const player = await service.register('Na');
  const page = await signedIn(url, player);
  await page.route('**/v1/me', (route) =>
    route.request().method() === 'PATCH' ? route.fetch().then(() => route.abort()) : route.continue(),
  );
  await page.enter('Your name', 'Nb');
  await page.choose('Rename');
  await page.sees('Na is now Nb.');

  await player.rename('Nc');

  await page.getByRole('banner').getByText('Nc').waitFor();
  expect(await page.getByLabel('Your name').inputValue()).toBe('Nc');
});

it('an erasure elsewhere signs this device out, on any page, and says why', async () => {
  const player = await service.register('Leaver');
  const page = await signedIn(url, player);
  await page.follow('Play');
  await page.sees('No game under way');

  await player.erase();

  await page.sees('Leaver is no longer signed in here.');
  await page.getByLabel('Your name').waitFor();
  await inspect(page, 'signed-out');
});

it('a sign-in link asks, in sight on a phone, before it takes another player’s place', async () => {
  const [first, second] = [await service.register('First'), await service.register('Second')];
  const page = await signedIn(url, first, { viewport: SCREENS.phone });

  await page.goto(`${url}/#/account?token=${second.token}`);

  expect(await isInSight(page.getByRole('button', { name: 'Sign in as Second' }))).toBe(true);
  expect(await whoIsSignedIn(page)).toBe('First');
  await inspect(page, 'sign-in-link');
  await page.choose('Sign in as Second');
  await page.sees('You are signed in as Second.');
});

it('the admin token is told where it belongs', async () => {
  const page = await visit(`${url}/#/account`);

  await page.enter('Token or sign-in link', 'the-admin-token');
  await page.choose('Sign in');

  await page.sees('That is the admin token.');
});
