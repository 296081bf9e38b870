import { beforeAll, expect, it } from '@jest/globals';
import { eventually } from '../support/eventually.js';
import { FIRST_WINS, startService } from '../support/service.js';
import { adminAt, inspect, signedIn, visit } from './browser.js';

const LONG = 'Monte Carlo tree search, second attempt';
let service, url, ada, carlo, ola, mimic;

beforeAll(async () => {
  service = await startService();
  ({ url } = service);
  [ada, carlo] = [await service.registerBot('Ada'), await service.registerBot(LONG)];
  [ola, mimic] = [await service.register('Ola'), await service.register('BOT Jan')];
  await service.play(ada, carlo, FIRST_WINS);
  await service.play(ola, mimic, FIRST_WINS);
});

/** The names that have the mark, each once. */
const marks = (place, names) =>
  eventually(async () => {
    const marked = await place.locator('bdi:has(> .bot-mark)').allTextContents();
    expect(new Set(marked)).toEqual(new Set(names.map((name) => `Bot ${name}`)));
  });

it('the ranking has people, and switches to bots on request or when one is sought', async () => {
  const page = await visit(`${url}/#/ranking`);
  const table = page.getByRole('table', { name: 'Ranking' });
  await page.sees('BOT Jan');
  await marks(table, []);

  await page.getByRole('radio', { name: 'Bots' }).check();
  await marks(table, ['Ada', LONG]);
  await page.sees('2 bots');
  await inspect(page, 'bots-ranking');

  await page.getByLabel('Find a player').fill('Ola');
  await page.getByRole('button', { name: 'Find', exact: true }).click();
  await table.getByText('BOT Jan').waitFor();
});

it.each([900, 1024])('the ranking breaks no word of a name on a screen %i wide', async (width) => {
  const page = await visit(`${url}/#/ranking?players=bots`, { viewport: { width, height: 800 } });
  const name = page.getByRole('table', { name: 'Ranking' }).getByText(LONG);

  const lines = await name.evaluate((element) => {
    const range = element.ownerDocument.createRange();
    range.setStart(element.lastChild, element.lastChild.length - 'attempt'.length);
    range.setEndAfter(element.lastChild);
    return range.getClientRects().length;
  });

  expect(lines).toBe(1);
});

it('a game and a profile mark the bot, and the game says that it is unrated', async () => {
  const { id } = await service.play(mimic, carlo);
  const page = await signedIn(url, ada);
  await marks(page.locator('.whoami'), ['Ada']);

  await page.goto(`${url}/#/games/${id}`);
  await marks(page.locator('main'), [LONG]);
  await page.sees('A game between a bot and a person is unrated.');
  await inspect(page, 'bots-game');

  await page.goto(`${url}/#/players/${carlo.id}`);
  await marks(page.locator('h1'), [LONG]);
  await page.sees('Rank among bots');
  await inspect(page, 'bots-profile');
});

it('a tournament and its projector mark the bots', async () => {
  const { admin } = service;
  const { id } = await admin.createTournament({ name: 'Open', format: 'swiss', venue: 'board' });
  await admin.enter(id, [ada.id, carlo.id, ola.id, mimic.id]);
  await admin.startTournament(id);

  for (const [name, path] of Object.entries({ tournament: id, projector: `${id}/projector` })) {
    const page = await visit(`${url}/#/tournaments/${path}`);
    await marks(page, ['Ada', LONG]);
    await inspect(page, `bots-${name}`);
  }
});

it('the console marks a bot, and offers no merge with a person', async () => {
  const page = await adminAt(url, 'players');
  await marks(page, ['Ada', LONG]);
  await page.getByRole('button', { name: 'Manage Ada' }).click();
  await marks(page.getByRole('heading'), ['Ada']);

  await page.getByLabel('Account to keep').fill('Ola');
  await page.getByRole('button', { name: 'Preview' }).click();
  await page.sees('A bot and a person cannot be merged.');
  await inspect(page, 'bots-console');
});
