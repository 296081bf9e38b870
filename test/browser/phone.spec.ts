import { beforeAll, expect, it } from '@jest/globals';
import { FIRST_WINS, startService } from '../support/service.js';
import { isInSight, SCREENS, signedIn, unlockAdmin, visit } from './browser.js';

const CLOCK = { initialSeconds: 600, incrementSeconds: 0 };

let service;

beforeAll(async () => {
  service = await startService();
});

async function playingOn(viewport, moves, settings) {
  const players = [await service.register(), await service.register()];
  const { id } = await service.play(...players, moves, settings);
  const page = await signedIn(service.url, players[0], { viewport, hasTouch: true });
  await page.goto(`${service.url}/#/games/${id}`);
  await page.getByRole('toolbar').waitFor();
  return { page, id, players };
}

const button = (page, name) => page.getByRole('button', { name, exact: true });

/** Those that cannot be seen whole without scrolling, or that something else lies on. */
async function outOfSight(...locators) {
  const isOnTop = (part) => {
    const { x, y, width, height } = part.getBoundingClientRect();
    return part.contains(part.ownerDocument.elementFromPoint(x + width / 2, y + height / 2));
  };
  const missing = [];
  for (const locator of locators)
    if (!(await isInSight(locator)) || !(await locator.evaluate(isOnTop))) missing.push(String(locator));
  return missing;
}

it.each(['phone', 'sideways', 'desktop'])('a whole game needs no scrolling: %s', async (screen) => {
  const { page, id, players } = await playingOn(SCREENS[screen], FIRST_WINS.slice(0, -1), { clock: CLOCK });
  const always = [page.locator('.board'), ...(await page.locator('.seat').all())];
  expect(await outOfSight(...always, button(page, 'Resign'))).toEqual([]);
  const place = await always[0].boundingBox();

  await players[1].draw(id, 'offer');
  expect(await outOfSight(...always, button(page, 'Accept'))).toEqual([]);
  expect(await always[0].boundingBox()).toEqual(place);

  await page.drop(FIRST_WINS.at(-1));
  await page.sees('You won');
  expect(await outOfSight(...always, button(page, 'Rematch'))).toEqual([]);
});

it.each(['phone', 'sideways'])(
  'a full column is a short sentence that covers nothing: %s',
  async (screen) => {
    const { page } = await playingOn(SCREENS[screen], [4, 4, 4, 4], { columns: 30, rows: 4 });

    await page.getByRole('button', { name: 'Column 4:' }).click({ force: true });

    expect(await page.getByRole('alert').innerText()).toBe('Column 4 is full.');
    await page.evaluate('scrollTo(0, 0)');
    expect(await outOfSight(page.getByRole('alert'), page.locator('.board'))).toEqual([]);
    const [error, resign] = [
      await page.getByRole('alert').boundingBox(),
      await button(page, 'Resign').boundingBox(),
    ];
    expect(error.y + error.height).toBeLessThanOrEqual(resign.y);
  },
);

it.each(['phone', 'sideways'])('the header is one line, though the name is long: %s', async (screen) => {
  const player = await service.register(`Maximiliana Brzęczyszczykie ${screen[0]}`);
  const page = await signedIn(service.url, player, { viewport: SCREENS[screen] });

  expect((await page.locator('.masthead').boundingBox()).height).toBeLessThanOrEqual(52);
  expect(await outOfSight(...(await page.locator('.masthead :is(nav a, .whoami)').all()))).toEqual([]);
});

it('the ranking keeps points and rating apart', async () => {
  await service.play(await service.register(), await service.register(), FIRST_WINS);
  const page = await visit(`${service.url}/#/ranking`, { viewport: SCREENS.phone });
  const row = page.getByRole('table', { name: 'Ranking' }).locator('tbody tr').first();
  const textBox = (cell) => {
    const range = cell.ownerDocument.createRange();
    range.selectNodeContents(cell);
    return range.getBoundingClientRect().toJSON();
  };

  const cells = row.locator('.number').filter({ visible: true });
  const [points, rating] = [await cells.first().evaluate(textBox), await cells.last().evaluate(textBox)];

  expect(rating.left - points.right).toBeGreaterThanOrEqual(16);
});

it('a player is not shown the way to the console or the API’s reference, and an admin is', async () => {
  const { page } = await playingOn(SCREENS.desktop, FIRST_WINS);
  const links = page.getByRole('link', { name: /Admin|API/ });
  expect(await links.count()).toBe(0);

  await page.locator('.whoami').click();
  await page.sees('Your account');
  expect(await links.allInnerTexts()).toEqual(['Admin', 'API reference']);

  await unlockAdmin(page);
  await page.follow('Play');
  await page.sees('Quick match');
  expect(await links.allInnerTexts()).toEqual(['Admin']);
});

it('a tournament’s game needs no scrolling when the phone is held sideways', async () => {
  const players = [await service.register('Ola'), await service.register('Jan')];
  const page = await signedIn(service.url, players[0], { viewport: SCREENS.sideways });
  await page.follow('Ranking');
  const { id } = await service.admin.createTournament({ name: 'Club night', format: 'swiss' });
  await service.admin.enter(
    id,
    players.map((player) => player.id),
  );

  await service.admin.startTournament(id);

  await page.sees('Round 1');
  await page.sees('forfeit');
  const wayBack = page.getByRole('link', { name: 'Back to the tournament' });
  expect(await outOfSight(page.locator('.board'), button(page, 'Resign'))).toEqual([]);
  expect(await isInSight(wayBack)).toBe(true);
});
