import { beforeAll, expect, it } from '@jest/globals';
import { FIRST_WINS, startService } from '../support/service.js';
import { adminAt, inspect, rowsOf } from './browser.js';

let service, url;

beforeAll(async () => {
  service = await startService();
  ({ url } = service);
});

async function pairWithWins(names, wins) {
  const players = [await service.register(names[0]), await service.register(names[1])];
  const games = [];
  while (games.length < wins) games.push((await service.play(...players, FIRST_WINS)).id);
  return { players, games };
}

const voidedOf = async ({ id }) =>
  (await service.anyone.games({ player: id, voided: true })).items.map((game) => game.id).toSorted();

it('a pair’s void takes what was previewed, whatever the browser’s clock says, and outlasts lost replies', async () => {
  const { players, games } = await pairWithWins(['Ola', 'Ola’s double'], 3);
  await service.play(players[0], await service.register('Jan'), FIRST_WINS);
  const live = await service.play(...players, FIRST_WINS.slice(0, -1));
  const page = await adminAt(url, 'fair-play', { timezoneId: 'Pacific/Auckland' });
  await page.clock.setFixedTime(Date.now() + 3_600_000);
  await page.sees('Ola won 3 of 3 games against Ola’s double.');
  await inspect(page, 'admin-pairs');
  await page.follow('Void their games…');
  await page.sees('This would void 3 games.');
  await inspect(page, 'admin-void');
  await players[0].dropDisc(live.id, 1);
  await page.route('**/void-games', (route) =>
    route.request().postDataJSON().dryRun ? route.continue() : route.fetch().then(() => route.abort()),
  );

  await page.confirmVoid('Void 3 games', 'collusion');

  await page.sees('Some or all of 3 games may be voided.');
  await page.unrouteAll();
  await page.choose('Send it again');
  await page.sees('Voided 3 games. Each can be restored');
  expect(await voidedOf(players[0])).toEqual(games.toSorted());
});

it('a void is not sent if a game has been restored since its preview', async () => {
  const { players, games } = await pairWithWins(['Ewa', 'Kim'], 2);
  await service.admin.voidGame(games[0], 'mistake');
  const page = await adminAt(url, 'players');
  await page.choose('Manage Ewa');
  await page.follow('Void games…');
  await page.sees('This would void 1 game.');
  await service.admin.unvoidGame(games[0]);

  await page.confirmVoid('Void 1 game', 'cheating');

  await page.sees('There are now games that this preview lacks');
  expect(await voidedOf(players[0])).toEqual([]);
  await page.choose('Preview again');
  await page.sees('This would void 2 games.');
});

it('a player’s report is asked for again while games are pending', async () => {
  const { players } = await pairWithWins(['Ada', 'Bo'], 1);
  const report = await service.admin.playerFairPlay(players[0].id);
  const page = await adminAt(url, 'fair-play');
  await page.route('**/players/*/fair-play*', (route) =>
    route.fulfill({ json: { ...report, games: [], pending: 1 } }),
  );

  await page.follow('Ada’s moves');

  await page.sees('Still judging 1 game.');
  await page.unrouteAll();
  await page.lacks('Still judging');
  expect(await rowsOf(page, 'Judged games')).toEqual([
    expect.stringContaining(`${report.kept} of ${report.criticalMoves}`),
  ]);
  await inspect(page, 'admin-moves');
});

it('a season is of local days, is made once though its replies are lost, and is deleted', async () => {
  const page = await adminAt(url, 'seasons', { timezoneId: 'Europe/Warsaw' });
  async function create() {
    await page.enter('Name', 'Spring');
    await page.enter('First day', '2026-03-01');
    await page.enter('Last day', '2026-03-29');
    await page.choose('Create');
  }
  await page.loseReplies('**/v1/admin/seasons');

  await create();
  await page.sees('No answer came from the server.');
  await page.unrouteAll();
  await page.reload();
  await create();

  await page.sees('The season Spring is created.');
  expect((await service.anyone.seasons()).items.map(({ from, to }) => [from, to])).toEqual([
    ['2026-02-28T23:00:00.000Z', '2026-03-29T22:00:00.000Z'],
  ]);
  await inspect(page, 'admin-seasons');
  await page.loseReplies('**/v1/admin/seasons/*');
  await page.confirm('Delete');
  await page.sees('The season Spring is deleted.');
  await page.sees('No seasons yet');
});
