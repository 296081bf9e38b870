import { beforeAll, expect, it } from '@jest/globals';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { atEnd } from '../support/cleanup.js';
import { FIRST_WINS, startService } from '../support/service.js';
import { inspect, visit } from './browser.js';

const LONG_NAME = 'W'.repeat(30);

let service, url, ola, jan, cup;

beforeAll(async () => {
  service = await startService();
  ({ url } = service);
  [ola, jan] = [await service.register('<b>Ola</b>'), await service.register(LONG_NAME)];
  await service.play(ola, jan, FIRST_WINS);
  cup = await service.admin.createTournament({ name: 'Winter Cup', format: 'swiss', venue: 'board' });
  await service.admin.enter(cup.id, [ola.id, (await service.registerBot('Deep')).id]);
  await service.admin.startTournament(cup.id);
});

/** The club's own site, on another origin. */
async function siteWith(html, options) {
  const site = createServer((_, response) => response.setHeader('content-type', 'text/html').end(html));
  await once(site.listen(0, '127.0.0.1'), 'listening');
  atEnd(() => site.close().closeAllConnections());
  return visit(`http://127.0.0.1:${site.address().port}`, { issuer: url, ...options });
}

async function snippetOn(page) {
  await page.getByText('Show on another site').click();
  return page.getByLabel('HTML for your page', { exact: true }).inputValue();
}

it('another site frames the snippets, which follow a result and recover from an error', async () => {
  const app = await visit(`${url}/#/ranking?period=7&sort=rating&provisional=true&tz=Asia/Tokyo`);
  const ranking = await snippetOn(app);
  await inspect(app, 'snippet');
  await app.goto(`${url}/#/tournaments/${cup.id}`);
  await app.sees('Winter Cup');
  const standings = await snippetOn(app);
  const { position } = await service.anyone.ranking({ asOf: '2999-01-01' });
  const early = `<iframe title="Early" src="${url}/v1/rankings?format=html&position=${position + 15}"></iframe>`;
  expect(ranking).toContain('format=html&amp;sort=rating&amp;from=today-6&amp;tz=Asia%2FTokyo"');

  const site = await siteWith(ranking + standings + early);
  const frame = (title) => site.frameLocator(`[title=${title}]`);
  await frame('Ranking').getByRole('row', { name: '1 <b>Ola</b> 3 1 1 0 0' }).waitFor();
  await frame('Standings').getByRole('row', { name: 'Deep bot 0 0' }).waitFor();
  await frame('Early').getByText('The table cannot be shown').waitFor();

  await service.play(ola, jan, FIRST_WINS);
  await service.admin.setResult(cup.id, 1, { score: [0.5, 0.5] });

  await frame('Ranking').getByRole('row', { name: '1 <b>Ola</b> 6 2 2 0 0' }).waitFor();
  await frame('Standings').getByRole('row', { name: 'Deep bot 0.5 1' }).waitFor();
  await frame('Early').getByRole('table').waitFor();
}, 90_000);

it('a season’s snippet keeps the season’s days, whatever the zone of whoever copies it', async () => {
  const season = { name: 'March', from: '2026-03-01', to: '2026-04-01', tz: 'Europe/Warsaw' };
  const { id } = await service.admin.createSeason(season);
  const app = await visit(`${url}/#/ranking?season=${id}`, { timezoneId: 'America/New_York' });

  const site = await siteWith(await snippetOn(app));

  expect(await site.frameLocator('iframe').locator('p').first().innerText()).toBe(
    'March · By points · 1 March 2026 to 31 March 2026 (Europe/Warsaw)',
  );
});

it('the table of a season or a period that is over does not say that it changes', async () => {
  const { id } = await service.admin.createSeason({ name: 'May', from: '2026-05-01', to: '2026-06-01' });

  for (const query of [`season=${id}`, 'period=dates&from=2026-05-01&until=2026-05-31']) {
    const app = await visit(`${url}/#/ranking?${query}`);
    await app.getByRole('option', { name: 'May' }).waitFor({ state: 'attached' });
    await snippetOn(app);

    expect(await app.locator('main').innerText()).not.toMatch(/changes as games finish|up to date/);
  }
});

it('the snippet is no wider than the place that it is given', async () => {
  const snippet = await snippetOn(await visit(`${url}/#/ranking`));
  const site = await siteWith(`<body style="margin: 0">${snippet}`, {
    viewport: { width: 320, height: 640 },
  });

  expect(await site.evaluate('document.documentElement.scrollWidth')).toBe(320);
});

it('the page fits 320 pixels, and is dark on a dark device', async () => {
  const viewport = { width: 320, height: 480 };
  const page = await visit(`${url}/v1/rankings?format=html&from=today-6`, { viewport, colorScheme: 'dark' });
  if (process.env.SCREENSHOTS) await page.screenshot({ path: `${process.env.SCREENSHOTS}/embedded.png` });

  expect(await page.getByRole('columnheader').allInnerTexts()).toEqual([
    'Rank',
    'Player',
    'Points',
    'Played',
  ]);
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(320);
  expect(await page.evaluate('getComputedStyle(document.body).backgroundColor')).toBe('rgb(25, 29, 41)');
});

it('the app itself cannot be framed', async () => {
  const site = await siteWith('<iframe></iframe>');
  // The browser's complaint is what is expected here.
  site.removeAllListeners('console');
  const refused = site.waitForEvent('requestfailed');

  await site.evaluate(`document.querySelector('iframe').src = '${url}/#/ranking'`);

  expect((await refused).failure().errorText).toBe('net::ERR_BLOCKED_BY_RESPONSE');
});
