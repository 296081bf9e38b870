import { beforeAll, expect, it } from '@jest/globals';
import { readFile } from 'node:fs/promises';
import { eventually } from '../support/eventually.js';
import { ADMIN_TOKEN, startService } from '../support/service.js';
import { inspect, isInSight, rowsOf, SCREENS, signedIn, unlockAdmin, visit } from './browser.js';

const MARKUP = '<img src=x>';
const NAMES = ['Ada', 'Bo', 'Cy', 'Di', MARKUP];

let service, url, admin, key, ada, bo, cy;

beforeAll(async () => {
  service = await startService();
  ({ url, admin } = service);
  const players = [];
  for (const name of NAMES) players.push(await service.register(name));
  [ada, bo, cy] = players;
  key = await admin.createKey('Desk', 'organiser');
});

async function organiserAt(path) {
  const page = await visit(url);
  await unlockAdmin(page, key.token);
  await page.goto(`${url}/#/tournaments/${path}`);
  return page;
}

async function started(terms, players) {
  const { id } = await admin.createTournament({ name: 'Club night', ...terms });
  await admin.enter(id, players);
  await admin.startTournament(id);
  return id;
}

const cellsOf = async (page, name) =>
  (await rowsOf(page, name)).map((row) => row.split('\t').map((cell) => cell.trim()));

const shows = (read, expected) => eventually(async () => expect(await read()).toEqual(expected));

const rowWith = (page, name) => page.getByRole('row').filter({ hasText: name });

it('an organiser runs a five-player round robin to its podium', async () => {
  const page = await organiserAt('');
  await page.follow('New tournament');
  await page.enter('Name', '<b>Spring</b>');
  for (const choice of ['Round robin', 'Real boards', 'When I ask']) await page.getByLabel(choice).check();
  await inspect(page, 'new-tournament');
  await page.setViewportSize(SCREENS.desktop);
  await page.choose('Create');

  await page.enter('Enter a player', 'ad');
  await page.choose('Ada');
  await page.sees('Ada is entered.');
  await page.getByText('Paste a list of names').click();
  await page.getByLabel('Names, one to a line').fill('Bo\n\nCyy\nDii');
  await page.choose('Enter them all');
  await page.sees('No player is called “Cyy” or “Dii”, so nobody was entered.');
  await page.getByLabel('Names, one to a line').fill(NAMES.slice(1).join('\n'));
  await page.choose('Enter them all');
  await page.sees('Round robin · 5 players · Not started');
  await page.confirm('Start');

  const id = /tournaments\/([^?]+)/.exec(page.url())[1];
  for (let round = 1; round <= 5; round++) {
    await page.sees(`Pairings of round ${round}`);
    await shows(() => rowWith(page, 'Bye').locator('td').last().textContent(), '');
    const { items } = await service.anyone.pairings(id, { round });
    for (const { first, second } of items.filter((pairing) => pairing.second)) {
      const [winner, loser] = NAMES.filter((name) => [first.name, second.name].includes(name));
      await rowWith(page, winner).getByRole('button', { name: 'Set result' }).click();
      if (winner === 'Di') await page.getByText('Somebody stayed away').click();
      await page.choose(winner === 'Di' ? `${loser} forfeits` : `${winner} wins`);
      await page.getByRole('dialog').waitFor({ state: 'detached' });
    }
    if (round < 5) await page.choose('Pair the next round');
  }

  const podium = () => page.getByRole('list', { name: 'Podium' }).locator('li').allTextContents();
  await shows(podium, ['1stAdaScore 4', '2ndBoScore 3', '3rdCyScore 2']);
  const steps = page.getByRole('list', { name: 'Podium' }).locator('li');
  const [first, second, third] = await steps.evaluateAll((all) => {
    const caption = all[2].appendChild(document.createTextNode('A long caption. '.repeat(30)));
    const tops = all.map(({ offsetTop }) => offsetTop);
    caption.remove();
    return tops;
  });
  expect([first < second, second < third]).toEqual([true, true]);
  await page.follow('Cross-table');
  await shows(
    () => cellsOf(page, 'Cross-table'),
    [
      ['1', 'Ada', '×', '1', '1', '1', '1', '4'],
      ['2', 'Bo', '0', '×', '1', '1', '1', '3'],
      ['3', 'Cy', '0', '0', '×', '1', '1', '2'],
      ['4', 'Di', '0', '0', '0', '×', '1F', '1'],
      ['5', MARKUP, '0', '0', '0', '0F', '×', '0'],
    ],
  );
  expect(await page.locator('h1').innerText()).toBe('<b>Spring</b>');
  expect(await page.locator('main :is(img, b)').count()).toBe(0);
  await inspect(page, 'round-robin');

  await page.follow('Standings');
  await page.sees('Direct encounter.');
  // An organiser's has the references too.
  const csv = await service.anyone.withToken(ADMIN_TOKEN).standingsCsv(id);
  const [download] = await Promise.all([page.waitForEvent('download'), page.choose('Download CSV')]);
  expect(await readFile(await download.path(), 'utf8')).toBe(`\uFEFF${await csv.text()}`);
});

it('a player enters on a phone, is taken to each game, and plays', async () => {
  const { id } = await admin.createTournament({ name: 'Blitz', format: 'round-robin', gamesPerPairing: 2 });
  const page = await signedIn(url, ada, { viewport: SCREENS.phone });
  const links = await page.getByRole('navigation', { name: 'Main' }).getByRole('link').all();
  expect(new Set(await Promise.all(links.map(async (link) => (await link.boundingBox()).y))).size).toBe(1);
  await page.follow('Tournaments');
  await page.follow('Blitz');
  await page.choose('Enter');
  await page.confirm('Withdraw');
  await page.sees('You have withdrawn.');
  await page.choose('Enter');
  await page.sees('You are entered.');
  await bo.enter(id);
  await page.follow('Ranking');
  await admin.startTournament(id);

  await page.sees(/Drop a disc within \d:\d\d, or you forfeit/);
  expect(await page.getByRole('button', { name: 'Abort' }).count()).toBe(0);
  const gameId = page.url().split('/').at(-1);
  const watcher = await visit(`${url}/#/tournaments/${id}?view=pairings`);
  for (let move = 0; move < 3; move++) {
    await page.drop(1);
    await bo.dropDisc(gameId, 2);
  }
  await watcher.sees('6 moves');
  await page.drop(1);

  await page.sees(/Bo has \d:\d\d to drop a disc/);
  await page.sees('Round 1: you lead Bo, 1–0 so far.');
  await watcher.getByRole('link', { name: 'Game 2' }).waitFor();
  await inspect(watcher, 'pairings');
  await bo.resign(page.url().split('/').at(-1));
  await page.sees('You won');
  expect(await page.getByRole('button', { name: 'Rematch' }).count()).toBe(0);
  await page.follow('Back to the tournament');
  await page.sees('Finished after 1 round');
});

it('a player in another game, or in the console, is only alerted', async () => {
  const friendly = await service.play(cy, ada, [1, 2]);
  const playing = await signedIn(url, cy);
  await playing.goto(`${url}/#/games/${friendly.id}`);
  const working = await signedIn(url, bo);
  await unlockAdmin(working, key.token);
  const id = await started({ format: 'swiss' }, ['Bo', 'Cy']);

  await working.sees('Your game against Cy has begun.');
  await playing.sees('Your game against Bo has begun.');
  await playing.drop(1);
  expect([playing.url(), working.url()]).toEqual([`${url}/#/games/${friendly.id}`, `${url}/#/admin`]);
  await ada.resign(friendly.id);
  await playing.sees('Club night · Round 1');
  await admin.cancelTournament(id);
});

it('a bracket seats those with a bye in its second round, and follows a corrected result', async () => {
  const players = await Promise.all(['Ed', 'Flo', 'Gus'].map((name) => service.register(name)));
  const id = await started(
    { format: 'knockout', venue: 'board', advance: 'manual' },
    players.map(({ name }) => name),
  );
  await admin.setResult(id, 2, { score: [1, 0] });
  const page = await organiserAt(`${id}?view=table`);
  const matches = () => page.locator('.match').allTextContents();
  await shows(matches, ['Flo, wins1Gus0', 'EdFlo']);

  await page.follow('Pairings');
  await rowWith(page, 'Flo').getByRole('button', { name: 'Correct' }).click();
  await page.choose('Draw');
  await page.choose('Gus wins');
  await page.sees('Saved: Flo against Gus, ½–1½.');
  await page.follow('Bracket');
  await shows(matches, ['Flo½Gus, wins1½', 'EdGus']);
  await inspect(page, 'bracket');
});

it('a large Swiss is paged on a screen, whole on paper, and live on a projector', async () => {
  const names = Array.from({ length: 52 }, (_, index) => `Pupil ${index + 10}`);
  for (const name of names) await service.register(name);
  const id = await started({ format: 'swiss', venue: 'board' }, names);
  const projector = await visit(`${url}/#/tournaments/${id}`);
  await projector.clock.install();
  await projector.follow('Projector view');
  await projector.sees('Page 1 of 5');
  const [{ second }] = (await service.anyone.pairings(id)).items;
  await admin.setResult(id, 1, { score: [0, 1] });
  await shows(async () => (await cellsOf(projector, 'Standings'))[0].slice(0, 3), ['1', second.name, '1']);
  await projector.sees('0–1');
  expect(await projector.getByRole('navigation').count()).toBe(0);
  expect(await isInSight(projector.locator('.projector'))).toBe(true);
  await projector.clock.fastForward(8000);
  await projector.sees('Page 2 of 5');
  await inspect(projector, 'projector');

  const page = await organiserAt(id);
  await page.sees('1 to 50 of 52');
  await page.enter('Find a name', 'pupil 61');
  await page.sees('1 to 1 of 1');
  await page.confirm('Withdraw');
  await page.choose('Take back');
  await page.sees('Pupil 61 is back in the tournament.');
  await inspect(page, 'swiss');

  await page.emulateMedia({ media: 'print' });
  expect(await rowsOf(page, 'Standings')).toHaveLength(52);
  expect(await page.getByRole('button').or(page.getByRole('navigation')).count()).toBe(0);
  await page.emulateMedia({ media: 'screen' });
  await page.follow('Cross-table');
  await shows(
    async () => (await cellsOf(page, 'Cross-table'))[0],
    ['#1', 'Pupil 35', 'Beat #52\nforfeit', '1'],
  );
});

it('a lost reply and a reload create one tournament, and leave a cancelled one shown as such', async () => {
  const page = await organiserAt('new');
  await page.enter('Name', 'Only once');
  await page.loseReplies('**/v1/admin/tournaments');
  await page.choose('Create');
  await page.sees('Create it again to make sure');
  await page.unrouteAll();
  await page.reload();
  expect(await page.evaluate(() => JSON.stringify(sessionStorage))).not.toContain('Only once');
  await page.enter('Name', 'Only once');
  await page.choose('Create');
  await page.sees('Nobody has entered');
  const { items } = await service.anyone.tournaments({ status: 'open' });
  expect(items.filter(({ name }) => name === 'Only once')).toHaveLength(1);

  await page.loseReplies('**/cancel', 1);
  await page.confirm('Call it off');
  await page.sees('The tournament is cancelled.');
  await page.sees('This tournament was cancelled');
  await page.follow('Tournaments');
  await page.sees('Swiss · 0 players · Cancelled');
  await inspect(page, 'tournaments');
});
