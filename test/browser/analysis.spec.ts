import { beforeAll, expect, it } from '@jest/globals';
import { FIRST_WINS, startService } from '../support/service.js';
import { inspect, SCREENS, signedIn, visit } from './browser.js';

let service, ola, jan;

beforeAll(async () => {
  service = await startService();
  [ola, jan] = [await service.register('Ola'), await service.register('Jan')];
});

async function opened({ id }, options) {
  const page = await signedIn(service.url, ola, options);
  await page.goto(`${service.url}/#/games/${id}`);
  return page;
}

it('opens on the turning point, on one phone screen, though the first reply is lost', async () => {
  const game = await service.play(ola, jan, [...'3444542363321255'].map(Number));
  const page = await opened(game, { viewport: SCREENS.phone, hasTouch: true, timezoneId: 'Asia/Tokyo' });
  let loseReply;
  const asked = new Promise((resolve) => (loseReply = resolve));
  await page.route('**/analysis/progress', (route) => asked.then(() => route.abort()), { times: 1 });

  await page.choose('Analyse the game');
  await page.sees('Asking for the analysis');
  loseReply();

  const { moves, turningPoint } = await ola.analysis(game.id);
  const { move, betterColumn } = turningPoint;
  await page.sees(`Move ${move} lost the game. Column ${betterColumn} would have kept the`);
  expect(await page.locator('.board .disc').count()).toBe(move);
  await page.getByRole('button', { name: new RegExp(`^Column ${betterColumn}:.*The better move`) }).waitFor();
  const [board, review] = await Promise.all(
    ['.board', '.review'].map((part) => page.locator(part).boundingBox()),
  );
  expect(board.y).toBeGreaterThanOrEqual(0);
  expect(review.y + review.height).toBeLessThanOrEqual(SCREENS.phone.height);

  const earlier = moves.findLast((other) => other.move < move && other.threwAway !== 'nothing');
  await page.choose('Previous mistake');
  await page.sees(new RegExp(`Move ${earlier.move} (gave up the win|turned a \\w+ into a loss)`));
  await page.choose('Next mistake');
  await page.sees(`Move ${move} lost the game.`);
  await page.sees(new RegExp(`Ola gave up a win or a draw in moves? .*${move}\\.`));
  await inspect(page, 'turning-point');

  await page.choose('Next move');
  await page.sees(`Move ${move + 1} kept the win.`);
  await page.choose('Next move');
  await page.sees(/The game was already lost for \w+ before move/);
});

it('pupils wait their turn and see it, though replies are lost, and one who leaves stops asking', async () => {
  const pupils = [];
  for (let index = 0; index < 15; index++) {
    const pupil = await service.register();
    pupils.push({ pupil, id: (await service.play(pupil, jan, FIRST_WINS)).id });
  }
  const pages = [];
  for (const { pupil, id } of pupils.splice(-3)) {
    pages.push(await signedIn(service.url, pupil, { viewport: SCREENS.phone }));
    await pages.at(-1).goto(`${service.url}/#/games/${id}`);
  }
  const [unlucky, leaver, last] = pages;
  await unlucky.loseReplies('**/analysis/progress', 1);
  await last.route('**/analysis/progress', (route) => route.fulfill({ status: 504, body: 'Time-out' }), {
    times: 1,
  });
  await Promise.all(pupils.map(({ pupil, id }) => pupil.analysisProgress(id)));
  const others = Promise.all(pupils.map(({ pupil, id }) => pupil.analysis(id)));

  for (const page of pages) {
    await page.choose('Analyse the game');
    await page.sees(/Waiting for your turn, with about \d+ games ahead of yours/);
  }
  await leaver.follow('Play');
  await leaver.lacks('Waiting for your turn');
  const askedLater = [];
  leaver.on('request', (request) => request.url().includes('analysis') && askedLater.push(request.url()));
  await inspect(last, 'waiting-for-analysis');

  await others;
  for (const page of [unlucky, last]) await page.sees('gave up a win or a draw');
  expect(askedLater).toEqual([]);
});

it('is not offered to a visitor, nor on a board that is too large', async () => {
  const classic = await service.play(ola, jan, [1, 2, 1, 2, 1, 2, 1]);
  const large = await service.play(ola, jan, [1, 2, 1, 2, 1, 2, 1], { columns: 9, rows: 7 });

  for (const page of [await visit(`${service.url}/#/games/${classic.id}`), await opened(large)]) {
    await page.sees('wins');
    expect(await page.getByText('Analys').count()).toBe(0);
  }
});

it('the perfect computer is offered on the classic board only, and can begin', async () => {
  const page = await signedIn(service.url, ola);
  await page.getByRole('link', { name: 'Play', exact: true }).click();
  await page.getByLabel('Board', { exact: true }).selectOption('8x7x4');
  await page.getByRole('button', { name: 'perfect' }).waitFor({ state: 'detached' });

  await page.getByLabel('Board', { exact: true }).selectOption('7x6x4');
  await page.getByText('The computer', { exact: true }).click();
  await inspect(page, 'computer-begins');
  await page.choose('perfect');

  await page.sees('Computer (green) dropped a disc in column 4');
});
