import { beforeAll, expect, it } from '@jest/globals';
import { v7 as uuidv7 } from 'uuid';
import { storeBoardGames } from '../support/board-results.js';
import { eventually } from '../support/eventually.js';
import { startService } from '../support/service.js';
import { adminAt, inspect, SCREENS } from './browser.js';

const PHONE = { viewport: SCREENS.phone, timezoneId: 'Pacific/Auckland' };
const [CUP, ADA_BEAT_BEN] = [uuidv7(), uuidv7()];
let service;

beforeAll(async () => {
  service = await startService();
  const [ada, ben, cem, dot] = (await service.admin.enrol(['Ada', 'Ben', 'Cem', 'Dot'])).items;
  const games = [
    { gameId: ADA_BEAT_BEN, first: ada.id, second: ben.id, winner: 'first', moves: [] },
    { gameId: uuidv7(), first: cem.id, second: dot.id, winner: 'first', moves: [] },
  ];
  service = await service.restart((store) =>
    storeBoardGames(store, CUP, games, [], new Date('2026-03-13T09:00+13:00')),
  );
});

const gamesOf = async (player) => (await service.anyone.games({ player })).items;

it('a tournament’s game is not offered for correction', async () => {
  const page = await adminAt(service.url, `games/${ADA_BEAT_BEN}`, PHONE);

  await page.sees('To correct this game, set its pairing’s result in its tournament.');
  expect(await page.getByRole('button', { name: 'Correct', exact: true }).count()).toBe(0);
});

it('another game of the same two is asked about, and recorded once though the reply is lost', async () => {
  const page = await adminAt(service.url, 'record', PHONE);
  for (const [seat, name] of Object.entries({ first: 'Ben', second: 'Ada' })) {
    const group = page.getByRole('group', { name: `The ${seat} seat` });
    await group.getByRole('textbox').fill(name);
    await page.keyboard.press('Enter');
    await group.locator('.contender').getByText(name).waitFor();
  }
  await page.enter('Played on', '2026-03-13');
  await page.getByLabel('Result', { exact: true }).selectOption('draw');
  await page.choose('Record the game');

  await page.sees('A tournament already has this game of these two, perhaps of that day.');
  await inspect(page, 'record-beside-tournament');
  await page.loseReplies('**/v1/admin/games');
  await page.choose('Yes, record another');
  await eventually(async () => expect(await gamesOf('Ada')).toHaveLength(2));
  await page.reload();
  await page.unrouteAll({ behavior: 'ignoreErrors' });
  await page.choose('Send it again');

  await page.sees('The game is recorded.');
  expect(await gamesOf('Ada')).toHaveLength(2);
});

it('a sheet skips what the tournament has, and records the friendly game', async () => {
  const page = await adminAt(service.url, 'record', PHONE);
  const rows = ['Cem,Dot,1-0', 'Dot,Cem,1-0', 'Cem,Ben,draw'].map((row) => `${row},2026-03-13`);
  await page.choose('Paste or open a sheet');
  await page.getByLabel('Or paste cells').fill(['first,second,winner,date', ...rows].join('\n'));

  await page.sees('A tournament has this result of these two, perhaps of that day.');
  await page.getByLabel('A tournament has them already: 1 line, from line 2').selectOption('same');
  await page.sees('Say whether');
  await page.getByLabel('Different from a tournament’s game: 1 line, from line 3').selectOption('other');
  await inspect(page, 'results-beside-tournament');
  await page.choose('Record 2 games');

  await page.sees('Recorded 2 games.');
  expect(await service.anyone.playerStats('Cem')).toMatchObject({ wins: 1, draws: 1, losses: 1 });
});
