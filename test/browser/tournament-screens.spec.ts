import { beforeAll, expect, it } from '@jest/globals';
import { eventually } from '../support/eventually.js';
import { startService } from '../support/service.js';
import { inspect, isInSight, rowsOf, signedIn, visit } from './browser.js';

const PHONE = { viewport: { width: 360, height: 640 } };
const PROJECTOR = { viewport: { width: 1280, height: 720 } };
const HOUR_MS = 3_600_000;

const PUPILS = [
  'Aleksandra Wiśniewska-Kowalczyk of Łódź',
  'Maximilian Featherstonehaugh',
  ...Array.from({ length: 38 }, (_, index) => `Pupil Number ${index + 3}`),
];

let service, url, admin, ada, bo;

beforeAll(async () => {
  service = await startService();
  ({ url, admin } = service);
  [ada, bo] = [await service.register('Ada'), await service.register('Bo')];
  for (const name of ['Cy', 'Di', ...PUPILS]) await service.register(name);
});

async function started(terms, players) {
  const { id } = await admin.createTournament({ name: 'Club night', rated: false, ...terms });
  await admin.enter(id, players);
  await admin.startTournament(id);
  return id;
}

const shows = (read, expected) => eventually(async () => expect(await read()).toEqual(expected));

const pairingsOf = async (id, round) => (await service.anyone.pairings(id, { round, limit: 100 })).items;

/** Whoever begins wins each open pairing of the round. */
async function playRound(id, round) {
  const open = await eventually(async () => {
    const pairings = await pairingsOf(id, round);
    expect(pairings).not.toEqual([]);
    return pairings.filter(({ finished }) => !finished);
  });
  for (const pairing of open) await admin.setResult(id, pairing.id, { score: [1, 0] });
}

const noteOf = (page) => page.getByRole('region', { name: 'Tournament' });
const wayBackOf = (page) => page.getByRole('link', { name: 'Back to the tournament' });
const headline = (page, name) => page.getByRole('heading', { name, exact: true }).waitFor();

async function secondsOf(timer) {
  const [minutes, seconds] = (await timer.innerText()).split(':').map(Number);
  return 60 * minutes + seconds;
}

const cutNames = (page) =>
  page.evaluate(`[...document.querySelectorAll('.projector :is(.name, .entrant) bdi')]
    .filter((name) => name.scrollWidth > name.clientWidth).map((name) => name.textContent)`);

async function expectWhole(projector) {
  expect(await cutNames(projector)).toEqual([]);
  expect(await isInSight(projector.locator('.projector'))).toBe(true);
}

it('a break shows the result, the next opponent and a countdown, whatever the device’s clock says', async () => {
  const page = await signedIn(url, ada, PHONE);
  await page.clock.setSystemTime(Date.now() + 3 * HOUR_MS);
  const id = await started({ format: 'knockout', showUpSeconds: 600 }, ['Ada', 'Bo', 'Cy', 'Di']);
  await page.sees('Drop a disc within');
  await admin.changeTournament(id, { breakSeconds: 600 });
  expect(await isInSight(wayBackOf(page))).toBe(true);
  await page.drop(4);
  await page.sees(/Di has \d+:\d\d to drop a disc, or forfeits/);
  await page.reload();
  expect(await secondsOf(noteOf(page).getByRole('timer'))).toBeGreaterThan(500);
  expect(await secondsOf(noteOf(page).getByRole('timer'))).toBeLessThan(602);

  const [own, other] = await pairingsOf(id, 1);
  await admin.setResult(id, own.id, { score: [1, 0], forfeit: true });
  await headline(page, 'You won by forfeit');
  await page.sees('Di forfeits, and Ada wins.');
  await page.sees('Round 2 is paired when every result is in.');
  await admin.setResult(id, other.id, { score: [0, 1] });
  await page.sees('In round 2 you play Cy. Your game begins in');
  await page.sees('Round 1: you beat Di by forfeit.');
  expect(await secondsOf(noteOf(page).getByRole('timer'))).toBeGreaterThan(500);
  expect(await secondsOf(noteOf(page).getByRole('timer'))).toBeLessThan(602);
  expect([await isInSight(noteOf(page)), await isInSight(wayBackOf(page))]).toEqual([true, true]);
  await inspect(page, 'break');

  await page.follow('Back to the tournament');
  await page.sees(/Round 2 begins in \d+:\d\d/);
  await page.choose('Withdraw');
  await page.sees('You forfeit your pairing with Cy in round 2.');
  await page.choose('Cancel');
  await admin.changeTournament(id, { breakSeconds: 0 });
  await page.sees('Drop a disc within');
  await admin.cancelTournament(id);
});

it('a player whose opponent stays away is told that they won by forfeit', async () => {
  const page = await signedIn(url, ada);
  const id = await started({ format: 'knockout', showUpSeconds: 2 }, ['Bo', 'Ada']);
  await page.goto(`${url}/#/games/${(await pairingsOf(id, 1))[0].games[0]}`);

  await headline(page, 'You won by forfeit');
  await page.sees('Round 1: you beat Bo by forfeit.');
});

it('with no break, the last result stays in view in the next game', async () => {
  const page = await signedIn(url, ada, PHONE);
  const id = await started({ format: 'knockout', clock: { initialSeconds: 180 } }, ['Ada', 'Bo', 'Cy', 'Di']);
  await page.sees('Drop a disc within');
  const [own, other] = await pairingsOf(id, 1);
  await admin.setResult(id, other.id, { score: [1, 0] });
  await admin.setResult(id, own.id, { score: [1, 0] });

  await page.sees('Round 2 · 7 × 6');
  await page.sees('Round 1: you beat Di, 1–0.');
  await page.sees(/within 4:5[0-7]/);
  expect(await page.getByRole('timer', { name: 'Time left' }).allInnerTexts()).toEqual(['3:00', '3:00']);
  expect(await isInSight(noteOf(page))).toBe(true);
  await page.drop(4);
  await bo.dropDisc(page.url().split('/').at(-1), 4);
  await page.lacks(/drop a disc/i);
  await page.sees('Round 1: you beat Di, 1–0.');
  await inspect(page, 'next-game');

  await bo.withdraw(id);
  await headline(page, 'You won');
  await page.sees('The tournament is over. Your place is 1 of 4.');
});

it('a game that has just ended is not offered as the one to go to', async () => {
  const page = await signedIn(url, ada);
  const id = await started({ format: 'knockout' }, ['Ada', 'Bo']);
  await page.drop(4);
  const gameId = page.url().split('/').at(-1);
  await bo.dropDisc(gameId, 4);
  await page.sees('Round 1 · 7 × 6');

  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route(`**/tournaments/${id}/pairings*`, (route) => released.then(() => route.continue()));
  await bo.resign(gameId);
  await headline(page, 'You won');
  expect(await noteOf(page).innerText()).toBe('The result is being counted.');
  release();
  await page.sees('The tournament is over. Your place is 1 of 2.');
});

it('a cancelled game says what became of its pairing', async () => {
  const page = await signedIn(url, ada);
  const id = await started({ format: 'swiss', rounds: 3, advance: 'manual' }, ['Ada', 'Bo', 'Cy', 'Di']);
  async function inLiveGame(round) {
    await page.sees(/drop a disc/i);
    return (await service.anyone.pairings(id, { round, player: ada.id })).items[0];
  }

  await inLiveGame(1);
  await admin.takeBackRound(id);
  await headline(page, 'The round was taken back');
  await page.sees('The organiser will pair round 1 again.');
  const watcher = await visit(`${url}/#/tournaments/${id}`);
  await watcher.sees('A round was taken back.');

  await admin.nextRound(id);
  const pairing = await inLiveGame(1);
  await watcher.goto(page.url());
  await admin.setResult(id, pairing.id, { score: [0, 0], forfeit: true });
  await Promise.all([page, watcher].map((each) => headline(each, 'Both stayed away')));
  await admin.setResult(id, pairing.id, { score: pairing.first.id === ada.id ? [0, 1] : [1, 0] });
  await headline(page, 'You lost');

  await playRound(id, 1);
  await admin.nextRound(id);
  const { first, second } = await inLiveGame(2);
  await admin.withdraw(id, (first.id === ada.id ? second : first).id);
  await headline(page, 'You won by forfeit');

  await admin.cancelTournament(id);
  const another = await started({ format: 'swiss' }, ['Ada', 'Bo']);
  await page.sees(/drop a disc/i);
  await admin.cancelTournament(another);
  await headline(page, 'The tournament was called off');
});

it('a bracket of 20 is whole on a projector, and on one sheet', async () => {
  const id = await started({ format: 'knockout', venue: 'board' }, PUPILS.slice(0, 20));
  const projector = await visit(`${url}/#/tournaments/${id}/projector`, PROJECTOR);
  await shows(() => projector.locator('.match').count(), 19);
  expect(new Set(await projector.locator('.match bdi').allTextContents()).size).toBe(20);
  await expectWhole(projector);
  const size = 'getComputedStyle([...document.querySelectorAll(".match bdi")].at(0)).fontSize';
  expect(Number.parseFloat(await projector.evaluate(size))).toBeGreaterThanOrEqual(18);

  for (let round = 1; round <= 5; round++) await playRound(id, round);
  await projector.getByRole('list', { name: 'Podium' }).getByText(PUPILS[0]).waitFor();
  await shows(() => projector.locator('.through').count(), 15);
  await expectWhole(projector);
  await inspect(projector, 'projector-bracket');

  const page = await visit(`${url}/#/tournaments/${id}?view=table`);
  await page.sees('1st');
  await page.sees('Quarter-finals');
  for (const paper of [{ format: 'A4' }, { format: 'Letter' }, { format: 'A4', landscape: true }]) {
    const pdf = await page.pdf({
      ...paper,
      margin: { top: '1cm', right: '1cm', bottom: '1cm', left: '1cm' },
    });
    expect(pdf.toString('latin1').match(/\/Type\s*\/Page\b/g)).toHaveLength(1);
  }
});

it('a projector shows a larger bracket a branch at a time, until the rest fits', async () => {
  const id = await started({ format: 'knockout', venue: 'board' }, PUPILS);
  const projector = await visit(url, PROJECTOR);
  await projector.clock.install();
  await projector.goto(`${url}/#/tournaments/${id}/projector`);
  const names = new Set();
  for (const page of [1, 2]) {
    await projector.sees(`Page ${page} of 2`);
    await expectWhole(projector);
    for (const name of await projector.locator('.match bdi').allTextContents()) names.add(name);
    await projector.clock.fastForward(8000);
  }
  expect(names).toEqual(new Set(PUPILS));

  for (const round of [1, 2]) await playRound(id, round);
  await projector.lacks('Page');
  await shows(
    () => projector.locator('h3').allTextContents(),
    ['Round 3', 'Quarter-finals', 'Semi-finals', 'Final'],
  );
  await expectWhole(projector);
});

it('a bracket follows double forfeits, a correction, and a final that nobody won', async () => {
  const id = await started({ format: 'knockout', venue: 'board' }, ['Ada', 'Bo', 'Cy', 'Di']);
  const page = await visit(`${url}/#/tournaments/${id}?view=table`);
  const matches = () => page.locator('.match').allTextContents();
  const [upper, lower] = await pairingsOf(id, 1);
  const absent = { score: [0, 0], forfeit: true };
  await admin.setResult(id, upper.id, absent);
  await shows(matches, ['AdaFDiF', 'BoCy', 'ByeUndecided']);

  await admin.setResult(id, upper.id, { score: [1, 0] });
  await admin.setResult(id, lower.id, { score: [1, 0] });
  await shows(matches, ['Ada, wins1Di0', 'Bo, wins1Cy0', 'AdaBo']);
  await admin.setResult(id, lower.id, { score: [0, 1] });
  await shows(matches, ['Ada, wins1Di0', 'Bo0Cy, wins1', 'AdaCy']);

  await admin.setResult(id, (await pairingsOf(id, 2))[0].id, absent);
  await shows(matches, ['Ada, wins1Di0', 'Bo0Cy, wins1', 'AdaFCyF']);
  await page.sees('Nobody won the final');
  await inspect(page, 'no-winner');
});

it('a Swiss that is finished early has a podium, and says which tie-break decided', async () => {
  const id = await started({ format: 'swiss', venue: 'board', rounds: 4 }, PUPILS.slice(0, 14));
  for (const round of [1, 2, 3]) await playRound(id, round);
  const page = await signedIn(url, bo);
  await page.goto(`${url}/#/tournaments/${id}`);
  await page.sees('Round 4 of 4');
  await page.sees('Ahead on');
  expect(await page.getByRole('button', { name: 'Enter' }).count()).toBe(0);
  const projector = await visit(`${url}/#/tournaments/${id}/projector`, PROJECTOR);
  await projector.sees('Buchholz');
  await projector.sees('Opponent');
  await expectWhole(projector);

  await admin.finishTournament(id);
  const { items } = await service.anyone.standings(id);
  const words = { buchholzCut1: 'Buchholz cut 1', buchholz: 'Buchholz', sonnebornBerger: 'Sonneborn-Berger' };
  const deciders = items.map(({ decidedBy }) => words[decidedBy] ?? '');
  const onPodium = items.flatMap(({ rank }, index) => (rank <= 3 && deciders[index]) || []);
  expect(onPodium).not.toEqual([]);
  for (const screen of [page, projector]) {
    await screen.sees('It ended early, after 3 rounds: the organiser finished it.');
    await shows(
      () => screen.getByRole('list', { name: 'Podium' }).getByText('Ahead on').allTextContents(),
      onPodium.map((name) => `Ahead on ${name}`),
    );
  }
  expect(await page.locator('td.decider').allTextContents()).toEqual(deciders);
  await expectWhole(projector);
  await inspect(page, 'finished-early');
});

it('a pairing that is half played says so, in the pairings and the cross-table', async () => {
  const id = await started({ format: 'swiss', venue: 'board', gamesPerPairing: 2 }, [
    'Ada',
    'Bo',
    'Cy',
    'Di',
  ]);
  const [half, whole] = await pairingsOf(id, 1);
  await admin.setResult(id, half.id, { games: [{ winner: 'first' }] });
  await admin.setResult(id, whole.id, { games: [{ winner: 'first' }, { winner: 'draw' }] });
  const page = await visit(`${url}/#/tournaments/${id}?view=pairings`);
  await shows(() => page.locator('td.result').allTextContents(), ['1–0 so far', '1½–½(1–0, ½–½)']);

  await page.follow('Cross-table');
  await page.sees('“Beat #3” means');
  await shows(
    () => page.locator('td.meeting').allTextContents(),
    ['Beat #3 1½ points', 'Plays #4 1 point so far', 'Lost to #1 ½ point', 'Plays #2 no points so far'],
  );
  expect((await rowsOf(page, 'Cross-table'))[0]).toMatch(/^#1/);
  await inspect(page, 'half-played');
});
