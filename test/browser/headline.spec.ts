import { beforeAll, expect, it } from '@jest/globals';
import { eventually } from '../support/eventually.js';
import { FIRST_WINS, startService } from '../support/service.js';
import { inspect, SCREENS, signedIn, visit } from './browser.js';

let service;

beforeAll(async () => {
  service = await startService();
});

async function playerAt(id, player) {
  const page = await signedIn(service.url, player, { viewport: SCREENS.phone });
  await page.goto(`${service.url}/#/games/${id}`);
  return page;
}

/** What is drawn, without what only a screen reader is told. */
const says = (page, ...lines) =>
  eventually(async () =>
    expect(
      (await page.locator('.headline p:not(.sr-only)').allTextContents())
        .map((line) => line.trim())
        .filter(Boolean),
    ).toEqual(lines),
  );

it('the headline speaks to a player, names the players to a spectator, and announces each move', async () => {
  const [ola, jan] = [await service.register('Ola'), await service.register('Jan')];
  const { id } = await service.play(ola, jan, [], { rated: false });
  const [page, spectator] = [await playerAt(id, ola), await visit(`${service.url}/#/games/${id}`)];
  await says(page, 'Your move');
  await says(spectator, 'Ola’s move');

  await page.drop(1);
  await says(page, 'Jan’s move');
  await jan.dropDisc(id, 2);
  await page.getByRole('status').getByText('Jan (green) dropped a disc in column 2.').waitFor();
  await jan.draw(id, 'offer');
  await says(page, 'Your move', 'Jan offered a draw');

  for (const [turn, column] of FIRST_WINS.slice(2).entries()) await [ola, jan][turn % 2].dropDisc(id, column);
  await says(page, 'You won', '4 in a line');
  await says(spectator, 'Ola won', '4 in a line');
});

it('a long name is left out of a player’s headline', async () => {
  const [own, other] = [await service.register(), await service.register('Maximilian Oberhauser')];
  const { id } = await service.play(own, other, [1]);

  await says(await playerAt(id, own), 'Their move');
});

it('the headline says how a game ended', async () => {
  const [eva, kim] = [await service.register('Eva'), await service.register('Kim')];
  const page = await signedIn(service.url, eva);
  const agree = (id) => eva.draw(id, 'offer').then(() => kim.draw(id, 'accept'));

  for (const [moves, end, ...lines] of [
    [[1, 2], (id) => eva.resign(id), 'You lost', 'You resigned'],
    [[1, 2], (id) => kim.resign(id), 'You won', 'Kim resigned'],
    [[1, 2], agree, 'Draw', 'By agreement'],
    [[1], (id) => kim.abortGame(id), 'Cancelled', 'Kim aborted the game.'],
  ]) {
    const { id } = await service.play(eva, kim, moves, { rated: false });
    await end(id);
    await page.goto(`${service.url}/#/games/${id}`);
    await says(page, ...lines);
  }
});

it('the end shows that game’s change of rating and score, also later, and none once it is voided', async () => {
  const [ada, bo] = [await service.register('Ada'), await service.register('Bo')];
  const { id } = await service.play(ada, bo, FIRST_WINS.slice(0, -1));
  const page = await playerAt(id, ada);
  await page.locator('.seat', { hasText: 'Bo' }).getByText('1500?').waitFor();

  await page.drop(1);
  await says(page, 'You won', '4 in a line', 'Your rating: 1662? +162 Score: You 1–0 Bo');
  await inspect(page, 'game-won');

  await service.play(bo, ada, FIRST_WINS);
  const spectator = await visit(`${service.url}/#/games/${id}`);
  await says(spectator, 'Ada won', '4 in a line', 'Score: Ada 1–0 Bo');
  expect(await spectator.locator('.seat').allTextContents()).toEqual([
    expect.stringMatching(/Ada.*1662\?.*Winner · \+162/),
    expect.stringMatching(/Bo.*1338\?.*−162/),
  ]);

  await service.admin.voidGame(id, 'mistake');
  await says(page, 'Result voided', 'This game counts for nobody');
  await page.lacks(/162|Winner/);
});

it('the page says when the opponent has gone and is back, but not while its own network is away', async () => {
  const [cy, di] = [await service.register('Cy'), await service.register('Di')];
  const { id } = await service.play(cy, di, [1]);
  const page = await playerAt(id, cy);
  const seat = page.locator('.seat', { hasText: 'Di' });
  await seat.getByText('Here').waitFor();

  await says(page, 'Di has gone', 'You can wait, or abort the game');
  await seat.getByText('Gone').waitFor();
  await inspect(page, 'opponent-gone');

  await page.route('**/presence', (route) => route.abort());
  await says(page, 'Di’s move');
  expect(await seat.getByText(/Here|Gone/).count()).toBe(0);

  await di.dropDisc(id, 2);
  await page.unrouteAll();
  await says(page, 'Your move', 'Di is back');
  await seat.getByText('Here').waitFor();
});
