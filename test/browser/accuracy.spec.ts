import { beforeAll, expect, it } from '@jest/globals';
import { FIRST_WINS, refusal, startService } from '../support/service.js';
import { adminAt, inspect, signedIn } from './browser.js';

let service, ola, jan;

beforeAll(async () => {
  service = await startService();
  [ola, jan] = [await service.register('Ola'), await service.register('Jan')];
});

async function analysed({ id }) {
  const page = await signedIn(service.url, ola);
  await page.goto(`${service.url}/#/games/${id}`);
  await page.choose('Analyse the game');
  await page.locator('.review').waitFor();
  return page;
}

const verdictOn = (page, name) =>
  page.locator('p.contender', { hasText: new RegExp(`^${name} `) }).innerText();

const pointsOf = (page) => page.locator('.outcomes .point');

async function tableOf(page) {
  await page.getByText('with best play as a table').click();
  const rows = page.getByRole('table', { name: 'with best play' }).locator('tbody tr');
  await rows.first().waitFor();
  return (await rows.allInnerTexts()).map((row) => row.split('\t').slice(1).join(', '));
}

it('gives perfect 100%, and charts the move that lost to it, in step with the slider', async () => {
  let game = await ola.createGame({ computer: 'perfect' });
  for await ({ game } of ola.watchGame(game.id)) {
    if (game.result) break;
    if (game.turn === 'red') await refusal(ola.dropDisc(game.id, 1 + game.board[0].indexOf('.')));
  }
  const page = await analysed(game);

  const table = await tableOf(page);
  expect([table[0], table.at(-1)]).toEqual(['Green wins, Mistake', 'Green wins, Good']);
  expect(await verdictOn(page, 'Computer')).toMatch(/made no mistake\.\sAccuracy 100%/);
  expect(await pointsOf(page).count()).toBe(game.moves.length);
  await page.sees('Move 1 lost the game.');
  expect(await page.locator('.outcomes .shown').textContent()).toBe('1');

  await pointsOf(page).last().click();
  await page.sees(`Move ${game.moves.length} won the game.`);
  expect(await page.getByLabel('Move', { exact: true }).inputValue()).toBe(String(game.moves.length));
  await page.choose('Previous move');
  await page.locator('.outcomes .shown', { hasText: String(game.moves.length - 1) }).waitFor();
});

it('takes nothing off for a slower win', async () => {
  const page = await analysed(await service.play(ola, jan, [4, 1, 4, 1, 4, 2, 5, 2, 4]));

  expect(await verdictOn(page, 'Ola')).toContain('100%');
  expect(await verdictOn(page, 'Jan')).toContain('had no move that could change the outcome');
});

it('counts a mistake that is too early to have a score', async () => {
  const page = await analysed(await service.play(ola, jan, FIRST_WINS));

  expect(await verdictOn(page, 'Ola')).not.toContain('100%');
  expect(await verdictOn(page, 'Ola')).toMatch(/gave up a win or a draw in moves? 1\b.*Accuracy \d\d%/s);
});

it('charts given and unsolved moves as such, and counts them for nobody', async () => {
  const { id } = await service.admin.recordGame({
    first: ola.id,
    second: jan.id,
    columns: 8,
    rows: 7,
    moves: FIRST_WINS,
    openingDiscs: 2,
  });
  const page = await analysed({ id });

  expect(await tableOf(page)).toEqual([
    ...Array(2).fill('Unknown, Given'),
    ...Array(3).fill('Unknown, Unknown'),
    'Red wins, Unknown',
    'Red wins, Good',
  ]);
  expect(await pointsOf(page).count()).toBe(7);
  await page.sees('Moves 1 to 2 were given. Moves 3 to 6 are unknown');
  expect(await verdictOn(page, 'Jan')).not.toContain('%');
  await inspect(page, 'unknown-moves');
});

it('fits a long game with many mistakes on a phone', async () => {
  const moves = [...'451567261142471751227764565616425'].map(Number);
  const page = await analysed(await service.play(ola, jan, moves));

  expect(await pointsOf(page).count()).toBe(moves.length);
  await inspect(page, 'long-analysis');
});

it('does not round one mistake in 201 moves up to 100%', async () => {
  const ada = await service.register();
  await service.play(ada, jan, [4, 1, 4, 1, 4, 1, 5, 2, 4]);
  for (let game = 1; game < 50; game++) await service.play(ada, jan, [4, 1, 4, 1, 4, 1, 4]);

  const page = await adminAt(service.url, `fair-play/moves?player=${ada.id}&games=50`);

  expect(await page.getByText('200 of 201 kept the outcome').innerText()).toContain('(99%)');
});
