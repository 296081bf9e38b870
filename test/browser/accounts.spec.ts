import { beforeAll, expect, it } from '@jest/globals';
import { eventually } from '../support/eventually.js';
import { freePort } from '../support/ports.js';
import { ADMIN_TOKEN, refusal, startService } from '../support/service.js';
import {
  inspect,
  isInSight,
  newcomer,
  OWN,
  SCREENS,
  SHARED,
  signedIn,
  storageOf,
  tokenIn,
  typeCode,
  visit,
  whoIsSignedIn,
} from './browser.js';

let service, url;

beforeAll(async () => {
  service = await startService();
  ({ url } = service);
});

const codeOn = (page, label = 'Your code') => page.getByRole('textbox', { name: label }).inputValue();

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
  expect([await whoIsSignedIn(page), await storageOf(page)]).toEqual([
    'Sign in',
    expect.not.stringMatching(/Lea|ff_/),
  ]);
});

function leftByEarlierRelease(players) {
  const value = JSON.stringify(players.map(({ id, name, token }) => ({ id, name, token })));
  const origins = [{ origin: url, localStorage: [{ name: 'fourfold:/:accounts', value }] }];
  return visit(url, { storageState: { cookies: [], origins } });
}

it('a browser that an earlier release left keeps its one player, who is offered a code', async () => {
  const player = await service.register('Only');
  const page = await leftByEarlierRelease([player]);

  await page.follow('Get a code');
  await page.choose('Get a code');

  expect((await service.anyone.signInWithCode(await codeOn(page))).id).toBe(player.id);
  await inspect(page, 'new-code');
});

it('one that holds several asks which is this person’s, and forgets the rest', async () => {
  const [old, older] = [await service.register('Old'), await service.register('Older')];
  const page = await leftByEarlierRelease([old, older]);
  await page.sees('An organiser can give each of them a card');
  expect(await whoIsSignedIn(page)).toBe('Sign in');
  await inspect(page, 'earlier-accounts');

  await page.choose('I am Older');
  await page.choose(OWN);

  await page.sees('You are signed in as Older.');
  expect(await storageOf(page)).not.toContain(old.token);
  await page.goto(`${url}/#/account?token=${old.token}`);
  await page.sees('That link has been used in this browser before');
});

it('a newcomer’s code is beside their first game, and outlasts the browser’s storage', async () => {
  const page = await newcomer(url, 'Fresh', { viewport: SCREENS.phone });
  await inspect(page, 'register');
  await page.choose('easy');
  await page.drop(4);
  const code = await codeOn(page);
  await inspect(page, 'first-game');
  await page.choose('I have written it down');
  expect(await storageOf(page)).not.toContain(code);

  const later = await visit(`${url}/#/account`);
  await typeCode(later, code.slice(0, -1), OWN);
  await later.sees('That code is not known here.');
  await typeCode(later, code.toLowerCase(), OWN);
  await later.sees('You are signed in as Fresh.');
});

it('a program gets a token of its own, which outlasts signing out', async () => {
  const { code } = await service.admin.createPlayer('Coder');
  const page = await visit(`${url}/#/account`);
  await typeCode(page, code, OWN);
  await page.sees('only an admin can erase you');
  await page.getByText('A token for the terminal').click();
  await page.enter('Your code', code);
  await page.choose('Make a token');
  const [program, own] = [await codeOn(page, 'Token, shown only now'), await tokenIn(page)];

  await page.confirm('Sign out');

  await page.sees('Coder is signed out.');
  const refusals = [program, own].map((token) => refusal(service.anyone.withToken(token).me()));
  expect(await Promise.all(refusals)).toEqual(['accepted', '401 unauthenticated']);
});

it('signing out while offline forgets the token at once, and ends it later', async () => {
  const page = await visit(`${url}/#/account`);
  await typeCode(page, (await service.admin.createPlayer('Away')).code, OWN);
  await page.sees('This device');
  const token = await tokenIn(page);
  await page.clock.install();
  await page.context().setOffline(true);

  await page.confirm('Sign out');

  expect([await whoIsSignedIn(page), await storageOf(page)]).toEqual([
    'Sign in',
    expect.not.stringContaining(token),
  ]);
  await page.sees('The server has not heard that Away signed out.');
  await page.context().setOffline(false);
  await page.clock.fastForward(10_000);
  await eventually(async () =>
    expect(await refusal(service.anyone.withToken(token).me())).toBe('401 unauthenticated'),
  );
});

it('a shared device signs out after 30 minutes with no input, and explains what it cannot do', async () => {
  const { id, code } = await service.admin.createPlayer('Idle');
  const page = await visit(`${url}/health/live`);
  await page.clock.install();
  await page.goto(`${url}/#/account`);
  await typeCode(page, code, SHARED);
  await page.sees('cannot make a new code');
  await inspect(page, 'shared-account');
  await page.clock.fastForward('20:00');
  await page.follow('Play');
  await page.clock.fastForward('20:00');
  expect(await whoIsSignedIn(page)).toBe('Idle');

  await page.clock.fastForward('11:00');

  await page.sees('Nobody used this page for 30 minutes');
  const phone = service.anyone.withToken((await service.anyone.signInWithCode(code)).token);
  await eventually(async () =>
    expect((await phone.tokens()).items.filter(({ shared }) => shared)).toEqual([]),
  );
  expect([await whoIsSignedIn(page), await storageOf(page)]).toEqual([
    'Sign in',
    expect.not.stringContaining(id),
  ]);
});

it('a shared token that has lapsed signs nobody in', async () => {
  const first = await startService({ PORT: String(await freePort()) });
  const page = await visit(`${first.url}/#/account`);
  await typeCode(page, (await first.admin.createPlayer('Lapsed')).code, SHARED);
  await page.sees('This device');

  await first.restart(({ database }) =>
    database.query('UPDATE devices SET lapses_at = now() WHERE lapses_at IS NOT NULL'),
  );

  await page.sees('Lapsed is no longer signed in here.');
  await page.reload();
  expect([await whoIsSignedIn(page), await storageOf(page)]).toEqual([
    'Sign in',
    expect.not.stringContaining('ff_'),
  ]);
});

it('a guest has a seat for one game and its rematches, and a name seats nobody who has played', async () => {
  const page = await newcomer(url, 'Host');
  await page.choose('Two at this screen');
  await page.enter('The other player’s name', 'Guest');
  await inspect(page, 'two-at-a-screen');
  await page.choose('Start');
  const code = await codeOn(page, 'Code of Guest');
  await page.drop(1);
  await page.reload();
  await page.drop(2);
  await inspect(page, 'guest-seat');
  await page.choose('Hide the code');
  expect(await page.getByRole('textbox', { name: /code/i }).count()).toBe(0);

  const phone = service.anyone.withToken((await service.anyone.signInWithCode(code)).token);
  const online = await (await service.register()).joinGame((await phone.createGame()).id);
  const here = page.url();
  await page.goto(`${url}/#/games/${online.id}`);
  await page.sees('Guest (red) to move.');
  expect(await page.locator('.board[data-turn], button:text("Resign")').count()).toBe(0);

  await page.goto(here);
  await page.confirm('Resign');
  await page.choose('Rematch');
  for (const column of [1, 2]) await page.drop(column);
  await page.confirm('Resign');
  await page.follow('New game');
  await eventually(async () => expect((await phone.tokens()).items).toHaveLength(1));

  await page.choose('Two at this screen');
  await page.enter('The other player’s name', 'Guest');
  await page.choose('Start');
  await page.sees('If it is theirs, they type their code instead.');
  await page.enter('Or their code', code);
  await page.choose('Start');
  await page.drop(1);
  await page.choose('Guest leaves');
  await page.getByText('Is your opponent at this screen?').click();
  await page.enter('Their code', code);
  await page.choose('Take the seat');
  await page.drop(2);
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

  await page.sees('Keep your code');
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

  if (times) await page.sees(`${player.name} has a new token`);
  await other.sees(`${player.name} is no longer signed in here.`);
  await page.lacks('Replacing your token…');
  await page.reload();
  await page.sees('Your account');
  await eventually(async () =>
    expect(await tokenIn(page)).toEqual(expect.not.stringContaining(player.token)),
  );
  await page.sees('Keep your code');
  expect((await service.anyone.withToken(await tokenIn(page)).me()).id).toBe(player.id);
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
  await page.sees('has a new token');
  goOn();
  await page.sees('Slow is now Slower.');
  expect((await service.anyone.withToken(await tokenIn(page)).me()).name).toBe('Slower');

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

  expect(await isInSight(page.getByRole('button', { name: OWN }))).toBe(true);
  expect(await whoIsSignedIn(page)).toBe('First');
  await inspect(page, 'sign-in-link');
  await page.sees('This takes the place of First');
  await page.choose(OWN);
  await page.sees('You are signed in as Second.');
});

it('the admin token is told where it belongs', async () => {
  const page = await visit(`${url}/#/account`);

  await typeCode(page, ADMIN_TOKEN, OWN);

  await page.sees('That is the admin token.');
});
