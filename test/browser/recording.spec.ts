import { beforeAll, expect, it } from '@jest/globals';
import { eventually } from '../support/eventually.js';
import { FIRST_WINS, startService } from '../support/service.js';
import { adminAt, inspect, rowsOf, SCREENS, signedIn } from './browser.js';

const RECORD = '**/v1/admin/games';

let service, url;

beforeAll(async () => {
  service = await startService({ FOURFOLD_RATED_BOARDS: '7x6x4' });
  ({ url } = service);
});

const column = (page, number) => page.getByRole('button', { name: `Column ${number}:` });
const result = (page) => page.getByLabel('Result', { exact: true });
const gamesOf = async ({ id }) => (await service.anyone.games({ player: id })).items;

async function seat(page, ...players) {
  for (const [index, { name }] of players.entries()) {
    const group = page.getByRole('group', { name: `The ${['first', 'second'][index]} seat` });
    await group.getByRole('textbox').fill(name);
    await page.keyboard.press('Enter');
    await group.locator('.contender').getByText(name).waitFor();
  }
}

it('a game of a past day is clicked in on a phone, and recorded once though replies are lost and the page is reloaded', async () => {
  const [ola, jan] = [await service.register('<b>Ola</b>'), await service.register('Jan')];
  const page = await adminAt(url, 'record', { viewport: SCREENS.phone, timezoneId: 'Pacific/Auckland' });
  await seat(page, ola, jan);
  await page.enter('Played on', '2025-03-12');
  await page.getByLabel('Green', { exact: true }).check();

  await column(page, 4).dblclick();
  for (const number of [5, 5, 1]) await column(page, number).click();
  await page.choose('Undo');
  for (const number of [6, 6, 7, 2]) await column(page, number).click({ force: true });

  await page.sees('7 moves. The first player wins.');
  expect(await page.locator('.disc.green.winning').count()).toBe(4);
  await result(page).selectOption('second');
  await page.choose('Record the game');
  await page.sees('The moves give another result.');
  await result(page).selectOption({ label: 'As the moves say' });

  await page.loseReplies(RECORD);
  await page.choose('Record the game');
  await page.sees('Recording the game…');
  await eventually(async () => expect(await gamesOf(ola)).toHaveLength(1));
  await page.reload();
  await page.sees('This game may have been recorded.');
  await page.getByRole('button', { name: 'Undo' }).click({ force: true });
  await page.sees('Columns: 4 4 5 5 6 6 7');
  await page.unrouteAll({ behavior: 'ignoreErrors' });
  await page.choose('Send it again');

  await page.sees('The game is recorded.');
  await page.sees('0 moves. Next is green.');
  expect(await gamesOf(ola)).toMatchObject([
    {
      recorded: true,
      rated: true,
      players: { green: { id: ola.id }, red: { id: jan.id } },
      moves: [4, 4, 5, 5, 6, 6, 7],
      result: { winner: 'green' },
      finishedAt: '2025-03-11T23:00:00.000Z',
    },
  ]);
  await seat(page, jan, ola);
  await column(page, 3).click();
  await inspect(page, 'record');
  await page.follow('See the game');
  await page.sees('Recorded · Played on 12 March 2025');
  await page.choose('Previous move');
  await page.sees(/<b>Ola<\/b> \(green\).* An admin recorded this game/);
});

it('games are typed one after another: one that stopped needs a result, and a refusal keeps the moves', async () => {
  const [ada, bo] = [await service.register('Ada'), await service.register('Bo')];
  const page = await adminAt(url, 'record', { timezoneId: 'America/Los_Angeles' });
  const before = (await service.admin.events({ stream: bo.id })).items[0].at;
  await seat(page, ada, ada);
  await column(page, 1).focus();
  await page.keyboard.type('11111112');
  await page.keyboard.press('Backspace');

  await page.choose('Record the game');
  await page.sees('Choose the result.');
  await result(page).selectOption('second');
  await page.choose('Record the game');
  await page.sees('The first and the second player are the same.');
  await seat(page, ada, bo);
  await page.choose('Record the game');
  await page.sees('The game is recorded.');

  await seat(page, bo, ada);
  await column(page, 1).focus();
  await page.keyboard.type('1237');
  await page.getByLabel('Board', { exact: true }).selectOption('custom');
  await page.enter('Columns', '3');
  await page.enter('Rows', '1');
  await page.sees('the line to win must be from 2 to 3 discs long');
  await page.enter('In a line', '3');
  await page.sees('The board is full: a draw.');
  await page.sees('leaves out the last 1 move');
  await page.choose('Record the game');
  await page.sees('recorded as unrated, since the club does not rate this board');

  const games = await gamesOf(ada);
  expect(games).toMatchObject([
    { columns: 3, moves: [1, 2, 3], result: { winner: null } },
    { columns: 7, moves: Array(6).fill(1), result: { winner: 'green' } },
  ]);
  expect(games.map(({ finishedAt }) => finishedAt > before)).toEqual([true, true]);
});

it('a player’s page follows a recorded game with no alert, charts it in the order of play, and the audit has no times', async () => {
  const [ewa, tom] = [await service.register('Ewa'), await service.register('Tom')];
  await service.play(ewa, tom, FIRST_WINS);
  const page = await signedIn(url, ewa);
  await page.follow('Your page');
  await page.getByText('Rating as a table').click();

  const record = {
    first: tom.id,
    second: ewa.id,
    moves: [4, 4],
    winner: 'first',
    playedAt: '2025-03-12 12:00',
  };
  const { id } = await service.admin.recordGame(record);

  await page.locator('.game-list li', { hasText: 'Recorded' }).getByText('12 Mar 2025').waitFor();
  await eventually(async () =>
    expect(await rowsOf(page, 'Rating')).toEqual([
      expect.stringMatching(/^12 March 2025/),
      expect.any(String),
    ]),
  );
  expect(await page.locator('.banner').count()).toBe(0);
  await inspect(page, 'recorded-player');

  const audit = await adminAt(url, `games/${id}`);
  await audit.sees('This game was played on 12 March 2025, and recorded afterwards.');
  expect(await audit.getByRole('columnheader').allInnerTexts()).toEqual(['Event', 'What happened']);
});

it('a name that is typed over a chosen player unseats them', async () => {
  const [ida, max, uma] = [
    await service.register('Ida'),
    await service.register('Max'),
    await service.register('Uma'),
  ];
  const page = await adminAt(url, 'record');
  await seat(page, ida, max);
  await result(page).selectOption('first');

  await page.enter('First player', 'Uma');
  await page.choose('Record the game');

  await page.sees('Choose the first player.');
  await page.choose('Uma');
  await page.choose('Record the game');
  await page.sees('The game is recorded');
  expect([await gamesOf(ida), await gamesOf(uma)]).toMatchObject([[], [{ result: { winner: 'red' } }]]);
});

it('a result with no moves counts, and the same one again gets a question', async () => {
  const [lea, kai] = [await service.register('Lea'), await service.register('Kai')];
  const page = await adminAt(url, 'record', { viewport: SCREENS.phone, timezoneId: 'Pacific/Kiritimati' });
  async function enter(winner, ...players) {
    await seat(page, ...players);
    await result(page).selectOption(winner);
    await page.choose('Record the game');
  }
  await page.enter('Played on', '2025-03-12');
  await enter('first', lea, kai);
  await page.sees('The game is recorded.');

  await enter('second', kai, lea);
  await page.sees('Is this another game?');
  await inspect(page, 'record-twice');
  await page.choose('No, it is the same');
  await enter('first', lea, kai);
  await page.choose('Yes, record another');
  await page.sees('The game is recorded.');

  expect(await service.anyone.playerStats(lea.id)).toMatchObject({ wins: 2 });
  await page.follow('See the game');
  await page.sees('Only the result was recorded');
  await inspect(page, 'result-only');
});

it('a game is corrected once though replies are lost, keeps its time, and leaves the form as it was', async () => {
  const [eva, rex] = [await service.register('Eva'), await service.register('Rex')];
  const playedAt = '2025-03-12T02:15:00.000Z';
  const { id } = await service.admin.recordGame({
    first: eva.id,
    second: rex.id,
    winner: 'first',
    color: 'green',
    playedAt,
  });
  const page = await adminAt(url, `games/${id}`, {
    viewport: SCREENS.phone,
    timezoneId: 'America/Los_Angeles',
  });
  const day = page.getByLabel('Played on');

  await page.choose('Correct');
  expect([await day.inputValue(), await result(page).inputValue()]).toEqual(['2025-03-11', 'first']);
  await result(page).selectOption({ label: 'A win for Rex' });
  await page.getByLabel('Note').fill('Misread');
  await inspect(page, 'correct');
  await page.loseReplies('**/correct');
  await page.choose('Save the correction');
  await eventually(async () => expect(await gamesOf(eva)).toHaveLength(2));
  await page.reload();
  await page.sees('This game may have been corrected.');
  await page.unrouteAll({ behavior: 'ignoreErrors' });
  await page.choose('Send it again');

  await page.sees('The game is corrected.');
  const games = await gamesOf(eva);
  expect(games).toMatchObject([
    { corrects: id, rated: true, finishedAt: playedAt, result: { winner: 'red' } },
    { id, voided: true },
  ]);
  expect(await day.inputValue()).not.toBe('2025-03-11');

  await page.choose('Correct');
  await service.admin.correctGame(games[0].id, { winner: 'draw' });
  await page.choose('Save the correction');
  await page.sees('has been corrected meanwhile');
  await page.follow('Open the game');
  await page.sees('with a note');
  await page.follow('See the correction');
  await page.sees('The game is a draw.');
});
