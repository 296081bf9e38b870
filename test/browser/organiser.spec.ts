import { beforeAll, expect, it } from '@jest/globals';
import { eventually } from '../support/eventually.js';
import { ADMIN_TOKEN, startService } from '../support/service.js';
import { inspect, isInSight, rowsOf, unlockAdmin, visit } from './browser.js';

const NAMES = ['Ada', 'Adam', 'Bo', 'Cy', 'Di'];
const [TWO, FOUR] = [['Bo', 'Cy'], NAMES.slice(0, 4)];
const PHONE = { viewport: { width: 360, height: 640 } };

let service, url, admin, anyone, desk;

beforeAll(async () => {
  service = await startService();
  ({ url, admin, anyone } = service);
  for (const name of NAMES) await service.register(name);
  desk = await admin.createKey('Desk', 'organiser');
});

async function unlockedAt(path, options, token = desk.token) {
  const page = await visit(url, options);
  await unlockAdmin(page, token);
  await page.goto(`${url}/#/tournaments/${path}`);
  return page;
}

async function started(terms, players) {
  const { id } = await admin.createTournament({ name: 'Club night', venue: 'board', ...terms });
  await admin.enter(id, players);
  await admin.startTournament(id);
  return id;
}

const pairingsOf = async (id, round) => (await anyone.pairings(id, { round })).items;
const shows = (read, expected) => eventually(async () => expect(await read()).toEqual(expected));
const buttonsOf = (page) => page.locator('.organiser .card-head button:visible').allInnerTexts();
const closed = (page) => page.getByRole('dialog').waitFor({ state: 'detached' });

function open(page, { first }) {
  const row = page.getByRole('row').filter({ has: page.getByText(first.name, { exact: true }) });
  return row.getByRole('button').click();
}

async function playRound(id, round, result = { score: [1, 0] }) {
  for (const pairing of await pairingsOf(id, round))
    if (pairing.second) await admin.setResult(id, pairing.id, result);
}

it('settings can be changed until the start, some after it, and the name after the end', async () => {
  const page = await unlockedAt('new');
  await page.enter('Name', 'Sprnig');
  await page.enter('Rounds', '5');
  await page.choose('Create');
  await page.sees('It needs two players to start.');
  const id = page.url().split('/').at(-1);
  expect(await anyone.tournament(id)).toMatchObject({ breakSeconds: 15, countResults: false });
  await admin.enter(id, FOUR);
  await admin.changeTournament(id, { showUpSeconds: 45, columns: 10 });
  await page.sees('10 × 6');

  await page.follow('Settings');
  await page.getByLabel('Clock').selectOption('No clock');
  await page.getByLabel('Real boards').check();
  await inspect(page, 'settings');
  await page.choose('Save');
  await page.sees('The settings are saved.');
  const changed = { venue: 'board', countResults: true, rated: true, clock: null };
  expect(await anyone.tournament(id)).toMatchObject({
    ...changed,
    showUpSeconds: 45,
    columns: 10,
    entries: 4,
  });

  await page.choose('Start');
  await page.getByRole('dialog').getByText('There are more rounds than opponents.').waitFor();
  await page.getByRole('dialog').getByRole('button', { name: 'Start' }).click();
  await page.sees('Round 1 of 5');
  await page.follow('Settings');
  await page.enter('Rounds', '1');
  expect(await page.getByLabel('Clock').count()).toBe(0);
  await page.choose('Save');
  await page.sees('Round 1 of 1');

  await playRound(id, 1);
  await page.follow('Rename');
  await page.enter('Name', 'Spring');
  expect(await page.locator('main :is(input, select)').count()).toBe(1);
  await page.choose('Save');
  await page.getByRole('heading', { name: 'Spring' }).waitFor();
});

it('a pairing of two is entered game by game on a phone, and keeps its moves', async () => {
  const id = await started(
    { format: 'swiss', gamesPerPairing: 2, countResults: true, advance: 'manual' },
    NAMES,
  );
  const [one, other, bye] = await pairingsOf(id, 1);
  const resultsOf = async (place) => (await pairingsOf(id, 1))[place].results;
  const page = await unlockedAt(`${id}?view=pairings`, PHONE);

  await open(page, other);
  await page.choose('Draw');
  await page.sees(`Game 2: ${other.second.name} begins.`);
  await page.getByText('It was set on the wrong board').click();
  await page.choose('Take the result away');
  await page.sees('has no result now.');
  expect(await resultsOf(1)).toEqual([]);

  await open(page, one);
  await page.choose('Draw');
  await page.sees('Game 1 is saved.');
  expect(await isInSight(page.getByRole('button', { name: `${one.second.name} wins` }))).toBe(true);
  await page.getByText('Add the moves or a note first').click();
  await page.enter('Moves, if you have them', '4 9');
  await page.sees('Move 2 cannot be played in column 9.');
  await page.enter('Moves, if you have them', '1212121');
  await page.sees('The moves decide this game.');
  expect(await page.getByRole('button', { name: /Draw|wins/ }).count()).toBe(1);
  await page.choose(`${one.second.name} wins`);
  await closed(page);

  // The notice has the score before the table does.
  await page.getByRole('row').filter({ hasText: '½–1½' }).getByRole('button', { name: 'Correct' }).click();
  await page.choose('Change game 1');
  await inspect(page, 'result');
  await page.choose(`${one.first.name} wins`);
  await closed(page);
  expect(await resultsOf(0)).toEqual([
    { score: [1, 0], forfeit: false },
    { score: [0, 1], forfeit: false, moves: [1, 2, 1, 2, 1, 2, 1] },
  ]);

  await open(page, other);
  await page.choose('Draw');
  await page.sees('Game 2:');
  await page.choose('Draw');
  await closed(page);
  expect((await resultsOf(1)).map(({ score }) => score.join())).toEqual(['0.5,0.5', '0.5,0.5']);

  await open(page, bye);
  await page.choose('1 point');
  await closed(page);
  expect(await resultsOf(2)).toEqual([{ score: [1, 0], forfeit: false }]);

  // Its round is over, so the pairing cannot be opened again.
  await page.choose('Pair the next round');
  await page.sees('Pairings of round 2');
  await page.getByLabel('Round', { exact: true }).selectOption('1');
  await page.sees('Pairings of round 1');
  await open(page, one);
  await page.sees('Rounds that are paired already stand.');
  expect(await page.getByText('It was set on the wrong board').count()).toBe(0);
});

it('a knockout’s correction asks before it undoes a played final', async () => {
  const id = await started({ format: 'knockout' }, FOUR);
  await playRound(id, 1);
  await playRound(id, 2);
  const [semi, , final] = await pairingsOf(id);
  const page = await unlockedAt(`${id}?view=pairings&round=1`, PHONE);

  await open(page, semi);
  await page.choose('Draw');
  await page.sees(`Game 2, a tie-break: ${semi.second.name} begins.`);
  await page.choose(`${semi.first.name} wins`);
  await page.sees('1½–½');
  await closed(page);
  expect(await pairingsOf(id, 2)).toEqual([final]);

  await page.sees('(½–½, 1–0)');
  await open(page, semi);
  await page.choose(`${semi.second.name} wins`);
  await page.sees(`Round 2: ${final.first.name} against ${final.second.name}, 1–0`);
  await page.choose('Keep them');
  expect(await pairingsOf(id, 2)).toEqual([final]);
  await page.choose(`${semi.second.name} wins`);
  await page.sees('These results would be undone');
  await inspect(page, 'cascade');
  await page.choose('Undo them');
  await closed(page);
  const [{ first, second, finished }] = await pairingsOf(id, 2);
  expect([[first.id, second.id].includes(semi.second.id), finished]).toEqual([true, false]);
  await shows(() => buttonsOf(page), ['Take back round 2', 'Call it off']);
});

it('an online pairing takes a first game, and then a forfeit by both', async () => {
  const id = await started({ format: 'round-robin', venue: 'online', gamesPerPairing: 2 }, TWO);
  const [pairing] = await pairingsOf(id);
  const page = await unlockedAt(`${id}?view=pairings`);
  await open(page, pairing);
  await page.choose(`${pairing.first.name} wins`);
  await page.sees('Game 2:');
  const { items } = await anyone.games({ tournament: id });
  expect(items.map(({ status }) => status).sort()).toEqual(['cancelled', 'playing']);

  await page.getByText('Somebody stayed away').click();
  await page.choose('Both forfeit');
  await closed(page);
  expect(await pairingsOf(id)).toMatchObject([{ score: [0, 0], forfeit: true, finished: true }]);
});

it('a round is taken back once though replies are lost, and a Swiss is finished early', async () => {
  const id = await started({ format: 'swiss', rounds: 3 }, FOUR);
  await playRound(id, 1, { score: [1, 0], forfeit: true });
  const page = await unlockedAt(id, PHONE);
  await shows(() => buttonsOf(page), ['Take back round 2', 'Call it off']);

  await page.loseReplies('**/take-back-round');
  await page.confirm('Take back round 2');
  await page.sees('this may or may not have been done');
  await shows(() => buttonsOf(page), ['Pair the next round', 'Call it off']);
  await page.unrouteAll();
  await page.choose('Try again');
  await page.sees('Round 2 is taken back.');
  expect(await anyone.tournament(id)).toMatchObject({ round: 1, isHeld: true });

  await playRound(id, 1);
  await shows(() => buttonsOf(page), ['Pair the next round', 'Finish now', 'Call it off']);
  await page.choose('Pair the next round');
  await page.sees('Round 2 is paired.');
  const [pairing] = await pairingsOf(id, 2);
  await admin.setResult(id, pairing.id, { score: [1, 0] });
  await shows(() => buttonsOf(page), ['Call it off']);
  await page.choose('Call it off');
  await page.sees('set the missing results of round 2, and choose “Finish now” instead.');
  await page.keyboard.press('Escape');

  await admin.setResult(id, pairing.id, { games: [] });
  await page.follow('Standings');
  await page.getByRole('button', { name: 'Withdraw' }).last().click();
  await page.sees('They forfeit what is left of their present pairing.');
  await page.keyboard.press('Escape');
  await shows(() => buttonsOf(page), ['Take back round 2', 'Finish now', 'Call it off']);
  await inspect(page, 'organise');
  await page.confirm('Finish now');
  await page.sees('The tournament is finished, after 1 round.');
});

it.each([
  ['The same: void it, and save', true],
  ['Another game: save', false],
])('the dialog asks about a game that was recorded by hand: %s', async (answer, voided) => {
  const id = await started({ format: 'round-robin', countResults: true }, TWO);
  const [pairing] = await pairingsOf(id);
  const game = await admin.recordGame({ first: 'Cy', second: 'Bo', winner: 'draw', recordAnyway: true });
  const page = await unlockedAt(`${id}?view=pairings`, { ...PHONE, timezoneId: 'Pacific/Kiritimati' });

  await open(page, pairing);
  await page.choose('Draw');
  await page.sees('would count twice');
  const link = page.getByRole('dialog').getByRole('link', { name: /^Draw, / });
  expect(await link.getAttribute('href')).toContain(game.id);
  await inspect(page, 'recorded-by-hand');

  await page.choose(answer);
  await closed(page);
  expect(await anyone.game(game.id)).toMatchObject({ voided });
  expect(await pairingsOf(id)).toMatchObject([{ score: [0.5, 0.5] }]);
  if (!voided) await admin.voidGame(game.id, 'other');
});

it('the dialog shows every game that was recorded by hand, and voids the one that is chosen', async () => {
  const id = await started({ format: 'round-robin', countResults: true }, TWO);
  const [pairing] = await pairingsOf(id);
  const record = (winner) => admin.recordGame({ first: 'Cy', second: 'Bo', winner, recordAnyway: true });
  const [same, friendly] = [await record('first'), await record('draw')];
  const page = await unlockedAt(`${id}?view=pairings`, PHONE);

  await open(page, pairing);
  await page.choose('Draw');
  await page.sees('games that were recorded by hand');
  await inspect(page, 'several-by-hand');
  await page.getByRole('listitem').filter({ hasText: 'Cy won' }).getByRole('button').click();
  await page.sees('a game that was recorded by hand');
  await page.choose('Another game: save');

  await closed(page);
  expect([await anyone.game(same.id), await anyone.game(friendly.id)]).toMatchObject([
    { voided: true },
    { voided: false },
  ]);
  await admin.voidGame(friendly.id, 'other');
});

it('a phone shows the whole button that sets a result, without scrolling sideways', async () => {
  const page = await unlockedAt(`${await started({ format: 'round-robin' }, FOUR)}?view=pairings`, PHONE);
  await page.sees('Set result');

  const table = page.getByRole('group', { name: 'Pairings' });
  expect(await table.evaluate(({ scrollWidth, clientWidth }) => scrollWidth - clientWidth)).toBe(0);
});

it('an odd round robin warns of unequal games before it is finished early, and says so after', async () => {
  const id = await started({ format: 'round-robin' }, NAMES);
  await playRound(id, 1);
  const page = await unlockedAt(id);
  await shows(() => buttonsOf(page), ['Take back round 2', 'Finish now', 'Call it off']);
  await page.lacks('one opponent fewer');

  await page.choose('Finish now');
  await page.sees('will have met one opponent fewer');
  await page.keyboard.press('Escape');
  await page.confirm('Finish now');
  await page.sees('Those who had a bye have met one opponent fewer');
});

it('a round robin says that the results against an early leaver do not count', async () => {
  const id = await started({ format: 'round-robin' }, FOUR);
  await playRound(id, 1);
  const page = await unlockedAt(id);
  const rule = /under half of their games played/;
  await page.getByRole('button', { name: 'Withdraw' }).last().click();
  await page.getByRole('dialog').getByText(rule).waitFor();
  await page.getByRole('dialog').getByRole('button', { name: 'Withdraw' }).click();
  await page.sees('Take back');

  await page.sees(rule);
  await page.follow('Cross-table');
  await page.sees('A cell has the points');
  await page.sees(rule);
  await page.follow('Projector view');
  await page.locator('.projector').getByText(rule).waitFor();
});

it('the audit says who changed a result, and what the tables said before', async () => {
  const id = await started({ name: 'Disputed', format: 'round-robin' }, FOUR);
  await playRound(id, 1);
  const [pairing] = await pairingsOf(id, 1);
  const organiser = await unlockedAt(`${id}?view=pairings&round=1`);
  await open(organiser, pairing);
  await organiser.getByText('Add the moves or a note first').click();
  await organiser.getByLabel('Note, if any').fill('<b>Sheet</b> misread');
  await organiser.choose(`${pairing.second.name} wins`);
  await closed(organiser);

  const { token } = await admin.createKey('Arbiter', 'auditor');
  const page = await unlockedAt(id, { timezoneId: 'Pacific/Kiritimati' }, token);
  await page.follow('Audit');
  expect(await page.getByRole('link', { name: 'Settings' }).count()).toBe(0);
  await page.enter('Find a player, a key or a word', 'ada');
  await page.sees('Ada has entered');
  await page.lacks('Adam has entered');
  await page.enter('Find a player, a key or a word', pairing.first.name);
  await page.sees('1 to 3 of 3');
  expect((await rowsOf(page, 'Audit'))[0]).toMatch(/by Desk key\s+<b>Sheet<\/b> misread/);
  expect(await page.getByRole('button', { name: 'Erase the note' }).count()).toBe(0);

  const resultThen = async () => (await rowsOf(page, 'Pairings then'))[0]?.match(/\d–\d/)?.[0];
  const leaders = async () => (await rowsOf(page, 'Standings then'))[0]?.match(/[A-Z]\w+/)[0];
  await page.getByRole('button', { name: 'Show the tables' }).first().click();
  await shows(resultThen, '0–1');
  await page.getByRole('button', { name: 'Show the tables' }).nth(1).click();
  await shows(resultThen, '1–0');
  await page.reload();
  await shows(leaders, pairing.first.name);
  await inspect(page, 'tournament-audit');

  // That zone is 14 hours ahead of UTC.
  const inMinutes = (minutes) =>
    new Date(Date.now() + (14 * 60 + minutes) * 60_000).toISOString().slice(0, 16);
  await page.getByLabel('Date and time').fill(inMinutes(-10));
  await page.choose('Look back');
  await page.sees('The tournament was not yet created then.');
  await page.getByLabel('Date and time').fill(inMinutes(10));
  await page.choose('Look back');
  await shows(resultThen, '0–1');

  const owner = await visit(url);
  await unlockAdmin(owner, ADMIN_TOKEN);
  await owner.getByRole('navigation', { name: 'Admin' }).getByRole('link', { name: 'Tournaments' }).click();
  await owner.follow('Disputed');
  await owner.confirm('Erase the note');
  await owner.sees('The note is erased.');
  await owner.lacks('misread');
});

it('an online tournament gets balanced openings and a limit for each move, and its games show them', async () => {
  const page = await unlockedAt('new', PHONE);
  await page.enter('Name', 'Bots');
  await page.enter('Break before a round, in seconds', '0');
  await page.getByLabel('Games in a pairing').selectOption('20');
  await page.getByLabel('Clock').selectOption('30 seconds a move');
  await page.getByLabel('Begin each two games from a balanced opening').check();
  await inspect(page, 'openings');
  await page.choose('Create');
  await page.sees('20 games. Each two begin from one opening');
  const id = page.url().split('/').at(-1);
  const clock = { initialSeconds: 30, incrementSeconds: 30, maxSeconds: 30 };
  expect(await anyone.tournament(id)).toMatchObject({ gamesPerPairing: 20, openings: 'balanced', clock });

  await admin.enter(id, TWO);
  await admin.startTournament(id);
  const [game] = (await anyone.games({ tournament: id })).items;
  await page.goto(`${url}/#/games/${game.id}?move=2`);
  await page.sees(`30 s a move · ${game.openingDiscs} discs given`);
  await page.sees(`2 / ${game.openingDiscs}, given`);
  await page.sees('to drop a disc, or forfeits.');
  await inspect(page, 'given-discs');
});
