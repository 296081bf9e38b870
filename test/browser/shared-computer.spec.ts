import { beforeAll, expect, it } from '@jest/globals';
import { cardLink } from '#contract';
import { eventually } from '../support/eventually.js';
import { freePort } from '../support/ports.js';
import { startProvider } from '../support/provider.js';
import { startService } from '../support/service.js';
import { sized } from '../support/sized.js';
import { OWN, SHARED, storageOf, typeCode, visit, whoIsSignedIn } from './browser.js';

const SEED = Number(process.env.SEED ?? 1);

let club, url, provider;
let pupils = 0;

beforeAll(async () => {
  const port = await freePort();
  provider = await startProvider(`http://127.0.0.1:${port}`);
  club = await startService({ ...provider.environment, PORT: String(port) });
  ({ url } = club);
});

async function enrolled() {
  const card = await club.admin.createPlayer(`Pupil ${(pupils += 1)}x`);
  return { ...card, phone: club.anyone.withToken(card.token) };
}

async function atProvider(page, account, answer) {
  await page.choose('Sign in with');
  await page.choose(answer);
  await page.enter('Account', account);
  await page.choose('Continue');
}

/** Each begins on the account page with nobody signed in, and ends with the pupil signed in. */
const ARRIVALS = {
  code: (page, { code }, answer) => typeCode(page, code, answer),
  link: (page, { linkSecret }, answer) =>
    page.goto(cardLink(url, linkSecret)).then(() => page.choose(answer)),
  'old link': (page, { token }, answer) =>
    page.goto(`${url}/#/account?token=${token}`).then(() => page.choose(answer)),
  async provider(page, { id, phone }, answer) {
    const { url: address, secret } = await club.anyone.beginSignIn();
    const { ticket } = await club.anyone.finishSignIn(secret, await provider.visit(address, { account: id }));
    await phone.link(ticket);
    await atProvider(page, id, answer);
  },
  async 'code, with a guest'(page, { code }, answer, guest) {
    await typeCode(page, code, answer);
    await page.sees('Your account');
    await page.follow('Play');
    await page.choose('Two at this screen');
    await page.enter('Or their code', guest.code);
    await page.choose('Start');
    for (const column of [1, 2]) await page.drop(column);
  },
};

async function signOut(page) {
  await page.goto(`${url}/#/account`);
  await page.confirm('Sign out');
  await page.sees('is signed out.');
  return page;
}

/** As a browser reopens a closed tab: with the session storage that it had once its page had gone, and perhaps as a reload. */
async function closeAndReopen(page) {
  const address = page.url();
  await page.goto(`${url}/health/live`);
  const session = await page.evaluate('({ ...sessionStorage })');
  const reopened = await page.newTab(address);
  await page.close();
  await reopened.evaluate((entries) => Object.assign(sessionStorage, entries), session);
  await reopened.reload();
  return reopened;
}

/** Each resolves with the tab that the next pupil finds. */
const DEPARTURES = {
  'signs out': { answer: SHARED, leave: signOut },
  'says it is their own, and signs out': { answer: OWN, leave: signOut },
  'closes the tab': { answer: SHARED, leave: closeAndReopen },
  'goes to another site': {
    answer: SHARED,
    async leave(page) {
      await page.goto(`${provider.issuer}/.well-known/openid-configuration`);
      await page.goBack();
      return page;
    },
  },
};

const INTERRUPTIONS = {
  'Not now at a link': async (page, { linkSecret }) => {
    await page.goto(cardLink(url, linkSecret));
    await page.choose('Not now');
    return page;
  },
  'a closed tab at a link': async (page, { linkSecret }) => {
    await page.goto(cardLink(url, linkSecret));
    await page.sees('Is this device your own?');
    return closeAndReopen(page);
  },
  'Not now after the provider': async (page, { id }) => {
    await atProvider(page, id, SHARED);
    await page.sees(`as Pupil ${id}`);
    await page.choose('Not now');
    return page;
  },
  'a closed tab after the provider': async (page, { id }) => {
    await atProvider(page, id, SHARED);
    await page.sees(`as Pupil ${id}`);
    return closeAndReopen(page);
  },
};

async function expectNobody(page) {
  expect(await whoIsSignedIn(page)).toBe('Sign in');
  expect(await page.getByRole('button', { name: /I am |Register|it is mine| leaves/ }).count()).toBe(0);
}

async function visitOf(page, arrival, departure) {
  const [pupil, guest] = [await enrolled(), await enrolled()];
  const { answer, leave } = DEPARTURES[departure];
  await ARRIVALS[arrival](page, pupil, answer, guest);
  await page.getByRole('banner').getByText(pupil.name).waitFor();
  await page.reload();
  expect(await whoIsSignedIn(page)).toBe(pupil.name);

  if (answer === SHARED) {
    // It gets a copy of the session storage, as a duplicated tab does.
    const [copy] = await Promise.all([page.waitForEvent('popup'), page.evaluate('void open(location.href)')]);
    await expectNobody(copy);
    await copy.close();
  }
  return { page: await leave(page), gone: [pupil, guest], links: arrival.includes('link') };
}

async function interruptionOf(page, kind) {
  const pupil = await enrolled();
  return { page: await INTERRUPTIONS[kind](page, pupil), gone: [pupil], links: kind.includes('link') };
}

const TURNS = [
  ...Object.keys(ARRIVALS).flatMap((arrival) =>
    Object.keys(DEPARTURES).map((departure) => ({
      name: `${arrival}, ${departure}`,
      take: (page) => visitOf(page, arrival, departure),
    })),
  ),
  ...Object.keys(INTERRUPTIONS).map((kind) => ({ name: kind, take: (page) => interruptionOf(page, kind) })),
];

/** Neither the page, its storage nor the history leads to those who have gone, and their cards and phones work. */
async function expectGone({ page, gone, links }, opened) {
  await expectNobody(page);
  // Before this page is left: it is what ends their tokens, which would otherwise only lapse.
  for (const { phone } of gone)
    await eventually(async () => expect((await phone.tokens()).items).toHaveLength(1));
  const secrets = gone.flatMap(({ name, code, linkSecret }) => [name, code, linkSecret]);
  expect(await storageOf(page)).not.toMatch(new RegExp(['ff_', 'ticket', ...secrets].join('|')));

  const history = await (await page.context().newCDPSession(page)).send('Page.getNavigationHistory');
  expect(
    history.entries.map((entry) => entry.url).filter((address) => /#.*(link|token)=/.test(address)),
  ).toEqual([]);
  // The browser's own history has each address as it was opened.
  const revisited = opened.splice(0);
  expect(revisited.some((address) => address.includes('#/account?'))).toBe(links);
  for (const address of new Set(revisited)) {
    await page.goto(address);
    await page.sees(/That link has been used in this browser before|No sign-in is under way/);
    await expectNobody(page);
  }

  for (const { phone, code } of gone) {
    expect((await phone.tokens()).items).toHaveLength(1);
    await club.anyone.signInWithCode(code);
  }
}

function shuffled(items) {
  let state = SEED;
  const next = () => (state = (state * 48_271) % 2_147_483_647);
  return items
    .map((item) => [next(), item])
    .sort(([a], [b]) => a - b)
    .map(([, item]) => item);
}

// Quick: each turn once. Full: each turn before and after every other.
const order = shuffled(TURNS);
const days = sized(
  [order.slice(0, 8), order.slice(8, 16), order.slice(16)],
  order.map((turn, index) => [turn, ...order.slice(index).flatMap((other) => [other, turn])]),
);

it.each(days.map((day, index) => [index + 1, day]))(
  `at one computer, no pupil reaches one who has gone (seed ${SEED}, day %i)`,
  async (_, day) => {
    let page = await visit(url, { issuer: provider.issuer });
    const opened = [];
    const record = (tab) =>
      tab.on(
        'framenavigated',
        (frame) => /[?&](link|token|code)=/.test(frame.url()) && opened.push(frame.url()),
      );
    record(page);
    page.context().on('page', record);

    for (const [index, { name, take }] of day.entries()) {
      try {
        await page.goto(`${url}/#/account`);
        opened.length = 0;
        const left = await take(page);
        await expectGone(left, opened);
        ({ page } = left);
      } catch (cause) {
        const shown = await page
          .locator('body')
          .innerText()
          .catch(() => 'nothing');
        throw new Error(`At "${name}", after "${day[index - 1]?.name ?? 'nobody'}", it shows: ${shown}`, {
          cause,
        });
      }
    }
  },
  600_000,
);
