import { afterEach, expect } from '@jest/globals';
import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { launchChromium } from '../support/chromium.js';
import { atEnd } from '../support/cleanup.js';
import { fromRoot } from '../support/processes.js';
import { ADMIN_TOKEN } from '../support/service.js';

export const SCREENS = {
  desktop: { width: 1280, height: 800 },
  phone: { width: 360, height: 740 },
  sideways: { width: 740, height: 360 },
};

const AXE = readFileSync(fromRoot('node_modules/axe-core/axe.min.js'), 'utf8');

let launched;
const [contexts, complaints] = [[], []];

/** A browser of its own, as on another device. An exception, a breach of policy or a request to any but `url` and `issuer` fails the test. */
export async function visit(url, { issuer, ...options } = {}) {
  launched ??= launchChromium().then((browser) => (atEnd(() => browser.close()), browser));
  const context = await (
    await launched
  ).newContext({ viewport: SCREENS.desktop, locale: 'en-GB', ...options });
  contexts.push(context);
  return openTab(context, url, issuer);
}

async function openTab(context, url, issuer) {
  const page = await context.newPage();
  page.setDefaultTimeout(20_000);
  page.on('pageerror', (error) => complaints.push(String(error)));
  page.on(
    'console',
    (message) => /Content Security Policy|Trusted/.test(message.text()) && complaints.push(message.text()),
  );
  page.on(
    'request',
    (request) =>
      [new URL(url).origin, issuer].includes(new URL(request.url()).origin) || complaints.push(request.url()),
  );
  await page.goto(url);

  return Object.assign(page, {
    /** Another tab of the same browser. */
    newTab: (address) => openTab(context, address, issuer),
    lacks: (text) => page.getByText(text).filter({ visible: true }).first().waitFor({ state: 'detached' }),
    follow: (name) => page.getByRole('link', { name, exact: true }).first().click(),
    /** Matching requests take effect, and their replies are lost: so many times, or until `page.unrouteAll()`. */
    loseReplies: (pattern, times) =>
      page.route(
        pattern,
        (route) =>
          route
            .fetch()
            .finally(() => route.abort())
            .catch(() => undefined),
        { times },
      ),
    sees: (text) => page.getByText(text).filter({ visible: true }).first().waitFor(),
    choose: (name) => page.getByRole('button', { name }).click(),
    /** Presses a button, and the one of the same name in the question that follows. */
    confirm: (name) =>
      page.choose(name).then(() => page.getByRole('dialog').getByRole('button', { name }).click()),
    async confirmVoid(name, reason) {
      await page.choose(name);
      await page.getByRole('dialog').getByLabel('Reason').selectOption(reason);
      await page.getByRole('dialog').getByRole('button', { name }).click();
    },
    enter: (label, text) => page.getByLabel(label, { exact: true }).fill(text),
    /** Waits for its turn, and then for the move to show. */
    async drop(column) {
      const discs = page.locator('.board .disc');
      const open = page.locator('.board[data-turn]').getByRole('button', { name: `Column ${column}:` });
      await open.waitFor();
      const before = await discs.count();
      await open.click();
      await discs.nth(before).waitFor();
    },
  });
}

export const OWN = 'Yes, it is mine';
export const SHARED = 'No, others use it';

/** Opens a sign-in link on a device of the player's own. */
export async function followLink(page) {
  await page.choose(OWN);
  await page.sees('Your account');
  return page;
}

export const signedIn = (url, { token }, options) =>
  visit(`${url}/#/account?token=${token}`, options).then(followLink);

export async function typeCode(page, code, answer) {
  await page.enter('Code, link or token', code);
  await page.getByRole('button', { name: 'Sign in', exact: true }).click();
  if (answer) await page.choose(answer);
}

export const whoIsSignedIn = (page) => page.locator('.whoami').innerText();

export const storageOf = (page) => page.evaluate('JSON.stringify([localStorage, sessionStorage])');

/** On a device of the player's own. */
export const tokenIn = (page) =>
  page.evaluate('JSON.parse(localStorage["fourfold:/:account"] ?? null)?.token');

export async function newcomer(url, name, options) {
  const page = await visit(url, options);
  await page.enter('Your name', name);
  return page;
}

export async function adminAt(url, path, options) {
  const page = await visit(url, options);
  await unlockAdmin(page);
  await page.goto(`${url}/#/admin/${path}`);
  return page;
}

export const rowsOf = (page, name) => page.getByRole('table', { name }).locator('tbody tr').allInnerTexts();

/** Whether all of it is on the screen, with no scrolling. */
export async function isInSight(locator) {
  const [{ x, y, width, height }, screen] = [await locator.boundingBox(), locator.page().viewportSize()];
  return x >= 0 && y >= 0 && x + width <= screen.width && y + height <= screen.height;
}

export async function unlockAdmin(page, token = ADMIN_TOKEN) {
  await page.evaluate('location.hash = "/admin"');
  await page.enter('Admin token or key', token);
  await page.choose('Unlock');
  await page.getByRole('button', { name: 'Lock', exact: true }).waitFor();
}

/** On a desktop and a phone, in light and dark: axe finds nothing, and nothing sticks out. SCREENSHOTS names a folder for pictures. */
export async function inspect(page, name) {
  await page.locator('.skeleton').first().waitFor({ state: 'detached' });
  await page.evaluate(AXE);

  for (const [screen, size] of Object.entries({ desktop: SCREENS.desktop, phone: SCREENS.phone })) {
    for (const colorScheme of ['light', 'dark']) {
      await page.setViewportSize(size);
      await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
      const { violations } = await page.evaluate('axe.run({ resultTypes: ["violations"], preload: false })');
      const found = violations.flatMap(({ id, nodes }) =>
        nodes.slice(0, 2).map(({ html }) => `${id}: ${html}`),
      );
      const overflow = await page.evaluate('document.documentElement.scrollWidth - innerWidth');
      expect({ name, screen, colorScheme, found, overflow }).toEqual({
        name,
        screen,
        colorScheme,
        found: [],
        overflow: 0,
      });

      if (!process.env.SCREENSHOTS) continue;
      await page.evaluate('scrollTo(0, 0)');
      mkdirSync(process.env.SCREENSHOTS, { recursive: true });
      await page.screenshot({
        path: join(process.env.SCREENSHOTS, `${name}-${screen}-${colorScheme}.png`),
        fullPage: true,
      });
    }
  }
}

afterEach(async () => {
  await Promise.all(contexts.splice(0).map((context) => context.close()));
  expect(complaints.splice(0)).toEqual([]);
});
