import { beforeAll, expect, it } from '@jest/globals';
import { cardLink } from '#contract';
import { eventually } from '../support/eventually.js';
import { freePort } from '../support/ports.js';
import { startProvider } from '../support/provider.js';
import { refusal, startService } from '../support/service.js';
import { newcomer, OWN, SHARED, signedIn, storageOf, typeCode, visit, whoIsSignedIn } from './browser.js';

const NO_ANSWER = 'No answer came from the server';

let club, url, provider;

beforeAll(async () => {
  const port = await freePort();
  provider = await startProvider(`http://127.0.0.1:${port}`);
  club = await startService({ ...provider.environment, PORT: String(port) });
  ({ url } = club);
});

const tokensOf = async ({ token }) => (await club.anyone.withToken(token).tokens()).items;

it('a shared device offers neither to unlink nor to end another device', async () => {
  const { token, code } = await club.admin.createPlayer('Linked');
  const { url: address, secret } = await club.anyone.beginSignIn();
  const { ticket } = await club.anyone.finishSignIn(secret, await provider.visit(address, { account: 'l' }));
  await club.anyone.withToken(token).link(ticket);
  const page = await visit(`${url}/#/account`);

  await typeCode(page, code, SHARED);

  await page.sees('This device');
  await page.sees('You can sign in with');
  const count = (name) => page.getByRole('button', { name, exact: true }).count();
  expect([await count('Unlink'), await count('End')]).toEqual([0, 1]);
});

it('a code becomes no name: of a newcomer, a guest, a renamed player or a first sign-in', async () => {
  const { code } = await club.admin.createPlayer('Carded');
  const page = await newcomer(url, code, { issuer: provider.issuer });
  const isRefused = () => page.sees('That looks like a code, and a name is public.');
  await page.choose('Invite a friend');
  await isRefused();

  await page.reload();
  await page.enter('Your name', 'Kasia2010Nowak');
  await page.choose('Two at this screen');
  await page.enter('The other player’s name', code);
  await page.choose('Start');
  await isRefused();

  await page.goto(`${url}/#/account`);
  await page.sees('This device');
  await page.enter('Your name', code);
  await page.choose('Rename');
  await isRefused();

  await page.choose('Link to');
  await page.enter('Account', 'new');
  await page.choose('Continue');
  await page.enter('Pick a name', code);
  await page.choose('Register');
  await isRefused();
  expect(await refusal(club.anyone.player(code))).toBe('404 player-not-found');
});

it('a newcomer who says after a lost reply that others use the device keeps their name, in that tab only', async () => {
  const page = await newcomer(url, 'Second thoughts');
  await page.loseReplies('**/v1/players');
  await page.choose('Invite a friend');
  await page.sees(NO_ANSWER);
  await page.unrouteAll();

  await page.getByLabel('Others use this device').check();
  await page.choose('Invite a friend');

  await page.sees('Second thoughts (red) is waiting');
  expect(await storageOf(page)).not.toContain('ff_');
  const phone = await club.anyone.signInWithCode(
    await page.getByRole('textbox', { name: 'Your code' }).inputValue(),
  );
  await eventually(async () =>
    expect((await tokensOf(phone)).filter(({ current }) => !current)).toMatchObject([{ shared: true }]),
  );
});

it.each(['code', 'link'])('and so does the owner of a %s, who is left no second token', async (kind) => {
  const card = await club.admin.createPlayer(`By ${kind}`);
  const typed = kind === 'code' ? card.code : cardLink(url, card.linkSecret);
  const page = await visit(`${url}/#/account`);
  await page.loseReplies(`**/v1/sign-in/${kind}`);
  await typeCode(page, typed, OWN);
  await page.getByRole('alert').getByText(/./).first().waitFor();
  await page.unrouteAll();

  await typeCode(page, typed, SHARED);

  await page.sees(`You are signed in as ${card.name}.`);
  expect(await storageOf(page)).not.toContain('ff_');
  await page.confirm('Sign out');
  await eventually(async () => expect(await tokensOf(card)).toHaveLength(1));
});

it('a new guest keeps their name through a lost reply and a reload', async () => {
  const page = await newcomer(url, 'Host');
  await page.choose('Two at this screen');
  await page.route('**/v1/players', (route) =>
    route.request().postDataJSON().name === 'Guest'
      ? route.fetch().then(() => route.abort())
      : route.continue(),
  );
  await page.enter('The other player’s name', 'Guest');
  await page.choose('Start');
  await page.sees(NO_ANSWER);
  await page.unrouteAll();

  await page.reload();
  await page.choose('Two at this screen');
  await page.enter('The other player’s name', 'Guest');
  await page.choose('Start');

  const code = await page.getByRole('textbox', { name: 'Code of Guest' }).inputValue();
  expect((await club.anyone.signInWithCode(code)).name).toBe('Guest');
});

it.each(['link', 'token'])('a ?%s= address from the history cannot be pasted either', async (kind) => {
  const { linkSecret, token } = await club.admin.createPlayer(`Gone ${kind}`);
  const link = `${url}/#/account?${kind}=${kind === 'link' ? linkSecret : token}`;
  const page = await visit(link);
  await page.choose('Not now');

  await typeCode(page, link, OWN);

  await page.sees('That link has been used in this browser before');
  expect(await whoIsSignedIn(page)).toBe('Sign in');
});

it('a mistyped code is cleared once the page is idle', async () => {
  const page = await visit(`${url}/health/live`);
  await page.clock.install();
  await page.goto(`${url}/#/account`);
  await typeCode(page, '7G2KM-Q9XWD-4BT0', OWN);
  await page.sees('That code is not known here.');
  const typed = () => page.getByLabel('Code, link or token').inputValue();
  await page.clock.fastForward('01:00');
  await page.keyboard.press('Shift');
  await page.clock.fastForward('01:00');
  expect(await typed()).toBe('7G2KM-Q9XWD-4BT0');

  await page.clock.fastForward('01:00');

  await eventually(async () => expect(await typed()).toBe(''));
});

// A tab may be a moment behind, so what it wrote back could be an account that has just signed out.
it('a tab stores nothing when it opens, or when it hears of another', async () => {
  const first = await signedIn(url, await club.admin.createPlayer('Twice'));
  const second = await first.newTab(`${url}/health/live`);
  await second.addInitScript(`
    const { setItem } = Storage.prototype;
    window.written = [];
    Storage.prototype.setItem = function (key, value) { written.push(key); setItem.call(this, key, value); };
  `);
  await second.goto(`${url}/#/account`);
  await second.sees('Your account');

  await first.confirm('Sign out');

  await eventually(async () => expect(await whoIsSignedIn(second)).toBe('Sign in'));
  expect(await second.evaluate('written')).not.toContain('fourfold:/:account');
});

it('a form takes the focus as it appears, and not once a code is being typed', async () => {
  const page = await signedIn(url, await club.admin.createPlayer('Typist'));
  await page.follow('Play');
  await page.sees('Two at this screen');
  await page.evaluate(`
    new MutationObserver(() => {
      const name = document.querySelector('[placeholder="If they are new here"]');
      if (name) window.hadFocus ??= document.activeElement === name;
    }).observe(document.body, { childList: true, subtree: true });
  `);

  await page.choose('Two at this screen');

  await page.sees('Or their code');
  expect(await page.evaluate('hadFocus')).toBe(true);
});
