import { beforeAll, describe, expect, it } from '@jest/globals';
import { newToken } from '#client';
import { freePort } from '../support/ports.js';
import { startProvider } from '../support/provider.js';
import { refusal, startService } from '../support/service.js';
import {
  adminAt,
  inspect,
  isInSight,
  OWN,
  SCREENS,
  signedIn,
  storageOf,
  tokenIn,
  typeCode,
  visit,
  whoIsSignedIn,
} from './browser.js';

const FINISH = '**/v1/sign-in/finish';

let club, url, provider;

async function startClub(environment) {
  const port = await freePort();
  const own = await startProvider(`http://127.0.0.1:${port}`);
  return {
    provider: own,
    ...(await startService({ ...own.environment, PORT: String(port), ...environment })),
  };
}

beforeAll(async () => {
  club = await startClub();
  ({ url, provider } = club);
});

const device = (path, options, at = club) =>
  visit(`${at.url}/#/${path}`, { issuer: at.provider.issuer, ...options });
const tokensOn = (page) => page.getByRole('list', { name: 'Tokens' }).getByRole('listitem');

async function logIn(page, account) {
  await page.enter('Account', account);
  await page.choose('Continue');
}

async function signIn(page, account) {
  await page.getByRole('button', { name: 'Sign in with' }).first().click();
  await page.choose(OWN);
  await logIn(page, account);
}

async function signInByApi(account) {
  const { url: address, secret } = await club.anyone.beginSignIn();
  return club.anyone.finishSignIn(secret, await provider.visit(address, { account }));
}

/** Their account at the provider has their name. */
async function linked(name) {
  const player = await club.register(name);
  await player.link((await signInByApi(name)).ticket);
  return player;
}

it('a newcomer signs in from an invitation and on a second device, and plays one game from both', async () => {
  const host = await club.register('Host');
  const { id } = await host.createGame();
  const phone = await device(`games/${id}`, { viewport: SCREENS.phone });

  await signIn(phone, 'ola-at-school');
  await phone.enter('Pick a name', 'Host');
  expect(phone.url()).toBe(`${url}/#/sign-in`);
  await phone.choose('Register');
  await phone.sees('The name "Host" is taken.');
  await phone.loseReplies('**/v1/players', 1);
  await phone.enter('Pick a name', 'Ola');
  await phone.choose('Register');
  await phone.sees('You are signed in as Ola.');
  await phone.choose('Join the game');
  await phone.sees('Ola (green) joined the game.');

  const laptop = await device(`games/${id}`);
  await laptop.follow('Sign in');
  await signIn(laptop, 'ola-at-school');
  await laptop.sees('You are signed in as Ola.');
  for (const page of [phone, laptop, phone]) {
    await host.dropDisc(id, 1);
    await page.drop(2);
  }
  expect((await host.game(id)).moves).toEqual([1, 2, 1, 2, 1, 2]);
});

it('a sign-in outlasts lost replies and a reload, and makes one token', async () => {
  const player = await linked('Unlucky');
  const page = await device('');
  await page.loseReplies(FINISH);
  await Promise.all([
    page.waitForEvent('requestfailed', (request) => request.url().endsWith('/finish')),
    signIn(page, 'Unlucky'),
  ]);
  await page.sees('Checking the provider’s answer…');

  await page.reload();
  await page.sees('Checking the provider’s answer…');
  await page.unrouteAll({ behavior: 'ignoreErrors' });

  await page.sees('You are signed in as Unlucky.');
  expect((await player.tokens()).items).toHaveLength(2);
});

describe('nobody is signed in, and the page says why,', () => {
  let player;
  beforeAll(async () => void (player = await linked('Target')));

  /** Changes the address with which the provider sends the browser back. */
  const comingBackWith = (name, value) => (page) =>
    page.addInitScript(
      `if (location.search.includes('code=')) {
        const query = new URLSearchParams(location.search);
        query.set('${name}', '${value}');
        history.replaceState(null, '', '?' + query);
      }`,
    );
  const usingTheCodeFirst = (page) =>
    page.route(FINISH, async (route) => {
      const { secret, query } = route.request().postDataJSON();
      await club.anyone.finishSignIn(secret, query, newToken());
      await route.continue();
    });

  async function expectNobody(page, words) {
    await page.getByRole('alert').getByText(words).waitFor();
    expect([await whoIsSignedIn(page), new URL(page.url()).search]).toEqual(['Sign in', '']);
    expect(await page.evaluate('JSON.stringify(localStorage)')).not.toContain('ff_');
  }

  it.each([
    ['with a wrong state', comingBackWith('state', 'wrong'), 'not for the sign-in that was begun here'],
    ['with a reused code', usingTheCodeFirst, 'has been used already'],
    ['from another issuer', () => provider.forgeNext({ iss: 'https://other.example' }), 'another provider'],
    ['with an expired token', () => provider.forgeNext({ exp: 1_700_000_000 }), 'has expired'],
  ])('%s', async (_, spoil, words) => {
    const page = await device('');
    await spoil(page);

    await signIn(page, player.name);

    await expectNobody(page, words);
  });

  it('in a tab that began no sign-in, and after Cancel at the provider', async () => {
    const page = await visit(`${url}/?code=a&state=b`, { issuer: provider.issuer, viewport: SCREENS.phone });
    await expectNobody(page, 'No sign-in is under way in this tab.');

    await page.choose('Start again');
    await page.choose(OWN);
    await page.choose('Cancel');

    await expectNobody(page, 'The sign-in was cancelled');
    expect(await isInSight(page.getByRole('alert'))).toBe(true);
    await inspect(page, 'sign-in-failed');
  });

  it('while the provider is down, before or after its page, and then it goes on', async () => {
    const page = await device('');
    await provider.stop();
    await page.choose('Sign in with');
    await page.choose(OWN);
    await expectNobody(page, 'The sign-in provider cannot be reached.');
    await provider.resume();

    await page.route(FINISH, (route) => provider.stop().then(() => route.continue()), { times: 1 });
    await signIn(page, player.name);
    await expectNobody(page, 'The sign-in provider cannot be reached.');
    await provider.resume();

    await page.choose('Try again');
    await page.sees('You are signed in as Target.');
  });
});

it('a first sign-in asks before it links the player in the browser, who can unlink, and so can an admin', async () => {
  const player = await club.register('Jan');
  const page = await signedIn(url, player, { issuer: provider.issuer });
  const isLinked = async () => (await player.tokens()).linked;

  await page.choose('Link to');
  await logIn(page, 'jan-at-school');
  await page.sees('Link them only if that is you');
  await page.reload();
  await page.sees('as Pupil jan-at-school (jan-at-school@school.example)');
  await inspect(page, 'first-sign-in');
  expect(await isLinked()).toBe(false);
  await page.loseReplies('**/v1/me/identity', 1);
  await page.choose('I am Jan: link');

  await page.sees('Jan is linked');
  expect(await isLinked()).toBe(true);
  await page.confirm('Unlink');
  await page.sees('Jan is unlinked.');
  expect(await isLinked()).toBe(false);

  await player.link((await signInByApi('jan-at-school')).ticket);
  const admin = await adminAt(url, 'players');
  await admin.choose('Manage Jan');
  await admin.confirm('Unlink');
  await admin.sees('Unlinked from the provider, by admin');
  expect(await isLinked()).toBe(false);
});

it('a closed club offers no new name, links an enrolled player, and keeps names to admins', async () => {
  const closed = await startClub({
    FOURFOLD_REGISTRATION: 'admin',
    FOURFOLD_READS: 'players',
    FOURFOLD_RENAMING: 'admin',
  });
  const [pupil, friend] = [
    await closed.admin.createPlayer('Pupil'),
    await closed.admin.createPlayer('Friend'),
  ];
  const page = await device('ranking', { viewport: SCREENS.phone }, closed);
  await page.sees('This needs a valid token.');
  await page.sees('Sign in with');
  await inspect(page, 'closed-club');

  await signIn(page, 'pupil-at-school');
  await page.sees('Only an admin registers players in this club.');
  expect([await page.getByLabel('Pick a name').count(), await whoIsSignedIn(page)]).toEqual([0, 'Sign in']);
  await typeCode(page, friend.token);
  await page.sees('I am Friend: link');
  await (await page.newTab(`${closed.url}/#/account?token=${pupil.token}`)).choose(OWN);
  await page.choose('I am Pupil: link');

  await page.sees('Nobody is ranked here yet');
  await page.follow('Pupil');
  await page.sees('only an admin can rename or erase a player');
  await page.getByText('Linked', { exact: true }).waitFor();
  expect(await tokensOn(page).allInnerTexts()).toEqual([expect.stringContaining('Issued by an admin')]);
  expect(await page.getByRole('button', { name: /Rename|Erase me/ }).count()).toBe(0);
});

it('a player ends another device, and signing out ends this one, though replies are lost', async () => {
  const first = await linked('Ewa');
  const other = await signedIn(url, first);
  const page = await device('account', { viewport: SCREENS.phone, timezoneId: 'Asia/Tokyo' });
  await signIn(page, 'Ewa');
  await page.sees('This device');
  const [made, added] = (await first.tokens()).items.map(({ issuedAt }) =>
    new Date(issuedAt).toLocaleTimeString('en-GB', { timeZone: 'Asia/Tokyo', timeStyle: 'short' }),
  );
  expect(await tokensOn(page).allInnerTexts()).toEqual([
    expect.stringMatching(`Made by you, \\d.*${made}`),
    expect.stringMatching(`^Chrome on Linux This device\\s+From the club’s sign-in, \\d.*${added}`),
  ]);
  await inspect(page, 'devices');

  await page.loseReplies('**/v1/me/tokens/*', 1);
  await tokensOn(page).first().getByRole('button', { name: 'End' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'End' }).click();
  await page.sees('That token has ended');
  await other.sees('Ewa is no longer signed in here.');

  const token = await tokenIn(page);
  await page.loseReplies('**/v1/me/tokens/*', 1);
  await page.confirm('Sign out');
  await page.sees('Ewa is signed out.');
  expect(await refusal(club.anyone.withToken(token).me())).toBe('401 unauthenticated');
});

it('on a shared computer the provider asks who is next, after a sign-out and before a link', async () => {
  const [, , unlinked] = [await linked('Early'), await linked('Late'), await club.register('Third')];
  const page = await device('account');
  const prompts = [];
  page.on('request', (request) => {
    const { pathname, searchParams } = new URL(request.url());
    if (pathname === '/auth') prompts.push(searchParams.get('prompt'));
  });
  await signIn(page, 'Early');
  await page.sees('This device');
  await page.confirm('Sign out');
  await page.sees('Early is signed out.');
  await page.reload();

  await signIn(page, 'Late');

  await page.sees('You are signed in as Late.');
  await page.evaluate('localStorage.clear()');
  await page.reload();
  await page.goto(`${url}/#/account?token=${unlinked.token}`);
  await page.choose(OWN);
  await page.choose('Link to');
  await logIn(page, 'third-at-school');
  await page.sees('I am Third: link');
  expect(prompts).toEqual(['login', 'login', 'login']);
});

it('an old link’s token outlasts signing out, but only a paste brings it back, and ending it warns', async () => {
  const player = await club.register('Loner');
  const page = await signedIn(url, player);
  await page.sees('Link to');
  await page.confirm('Sign out');
  await page.sees('Loner is signed out.');
  await page.goto(`${url}/#/account?token=${player.token}`);
  await page.sees('That link has been used in this browser before');
  await typeCode(page, player.token, OWN);

  await tokensOn(page).getByRole('button', { name: 'End' }).click();
  await page.sees('Loner has no code yet.');
  await page.getByRole('dialog').getByRole('button', { name: 'End' }).click();

  await page.sees('Loner is signed out.');
  expect([await refusal(player.me()), await whoIsSignedIn(page)]).toEqual(['401 unauthenticated', 'Sign in']);
});

it('a login that has expired at the provider starts again by itself, and Not now leaves nothing', async () => {
  const page = await device('');
  await page.choose('Sign in with');
  await page.choose(OWN);
  await Promise.all([page.waitForResponse(FINISH), page.choose('Expire')]);
  await logIn(page, 'slow');
  await page.sees('Pupil slow');

  await page.choose('Not now');

  await page.goto(`${url}/#/sign-in`);
  await page.reload();
  await page.sees('No sign-in is under way in this tab.');
  expect(await storageOf(page)).not.toMatch(/slow|ticket|ff_/);
});

it('with no provider, nothing offers one', async () => {
  const plain = await startService();
  const page = await signedIn(plain.url, await plain.register());

  await page.sees('Erase me');
  await page.sees('This device');

  expect(await page.getByText(/Link to|Sign in with|club’s sign-in/).count()).toBe(0);
});
