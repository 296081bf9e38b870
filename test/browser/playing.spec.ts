import { beforeAll, expect, it } from '@jest/globals';
import { createDatabase } from '../support/databases.js';
import { eventually } from '../support/eventually.js';
import { freePort } from '../support/ports.js';
import { serve } from '../support/processes.js';
import { ADMIN_TOKEN, connectTo, environmentFor, FIRST_WINS, startService } from '../support/service.js';
import { openRaw } from '../support/streams.js';
import { followLink, inspect, newcomer, rowsOf, SCREENS, signedIn, unlockAdmin, visit } from './browser.js';

let environment, node, service, url;

beforeAll(async () => {
  environment = { ...environmentFor(await createDatabase()), PORT: String(await freePort()) };
  node = await serve(environment);
  service = await connectTo((url = node.url), { retries: 2 });
});

it('two browsers finish a game by a link, the ranking follows with no reload, and an admin voids it', async () => {
  const dashboard = await visit(`${url}/#/ranking`);
  await dashboard.sees('Nobody is ranked here yet');
  await inspect(dashboard, 'ranking-empty');
  await dashboard.evaluate('window.isSamePage = true');

  const ola = await newcomer(url, 'Ola');
  await ola.choose('Invite a friend');
  const link = await ola.getByRole('textbox', { name: 'Send this link' }).inputValue();
  await inspect(ola, 'game-waiting');
  const jan = await newcomer(link, 'Jan', { viewport: SCREENS.phone });
  await jan.choose('Join the game');
  for (const [turn, column] of FIRST_WINS.entries()) await [ola, jan][turn % 2].drop(column);

  for (const page of [ola, jan]) {
    await page.sees('Ola (red) wins with 4 in a line.');
    expect(await page.locator('.disc.winning').count()).toBe(4);
  }
  await eventually(async () =>
    expect(await rowsOf(dashboard, 'Ranking')).toEqual([
      expect.stringMatching(/1\s+new\s+Ola\s+3/),
      expect.stringMatching(/2\s+new\s+Jan\s+0/),
    ]),
  );
  expect(await dashboard.evaluate('window.isSamePage')).toBe(true);

  const admin = await visit(url);
  await unlockAdmin(admin, ADMIN_TOKEN);
  await admin.getByRole('link', { name: /Ola.*Jan/ }).click();
  await admin.choose('Void the game');
  expect(await admin.getByRole('dialog').getByRole('button', { name: 'Void the game' }).isDisabled()).toBe(
    true,
  );
  await admin.getByLabel('Reason').selectOption('collusion');
  await admin.getByRole('dialog').getByRole('button', { name: 'Void the game' }).click();

  await admin.sees('An admin voided the result (reason: collusion).');
  await jan.sees('Result voided');
  expect((await service.anyone.ranking()).total).toBe(0);
});

it('a quick match on the clock goes on after the server is killed and restarted', async () => {
  const players = [await newcomer(url, 'Eva'), await newcomer(url, 'Kim')];
  for (const page of players) {
    await page.getByLabel('Clock').selectOption('180+2');
    await page.choose('Quick match');
    await page.getByRole('timer').first().waitFor();
  }
  const [eva, kim] = players;
  await eva.drop(4);

  await node.kill('SIGKILL');
  await kim.sees('Reconnecting');
  await inspect(kim, 'game-offline');
  node = await serve(environment);

  await kim.getByText('Reconnecting').waitFor({ state: 'detached' });
  await kim.drop(4);
  await eva.sees('Kim (green) dropped a disc in column 4.');
  const clock = () => eva.getByRole('timer', { name: 'Time left for red' }).innerText();
  const before = await clock();
  await eventually(async () => expect(await clock()).not.toBe(before));
  await eva.drop(5);
  await kim.sees('Eva (red) dropped a disc in column 5.');
});

it('refusals, offers of a draw and a rematch are shown to both', async () => {
  const players = [await service.register('Ada'), await service.register('Bo')];
  const { id } = await service.play(...players, [1, 1], { rows: 2 });
  const [ada, bo] = await Promise.all(players.map((player) => signedIn(url, player)));
  for (const page of [ada, bo]) await page.goto(`${url}/#/games/${id}`);

  await bo.getByRole('button', { name: 'Column 2' }).click({ force: true });
  await bo.sees('It is not your turn.');
  await ada
    .getByRole('button', { name: 'Column 1: from the bottom red, green. Full' })
    .click({ force: true });
  await ada.sees('Column 1 is full.');
  await ada.choose('Offer a draw');
  await bo.getByText('It is not your turn.').waitFor({ state: 'detached' });
  await bo.choose('Decline');
  await ada.sees('Bo declined the draw');
  await bo.choose('Offer a draw');
  await ada.choose('Accept');
  await bo.sees('By agreement');

  await bo.choose('Rematch');
  await ada.sees('Bo asked for a rematch');
  await ada.choose('Accept');
  await bo.drop(3);
  await ada.confirm('Resign');
  await bo.sees('Ada resigned');
});

it('two people at one screen play by keyboard alone, and replay their game from a link', async () => {
  const page = await visit(url);
  const tabTo = (name) =>
    eventually(async () => {
      await page.keyboard.press('Tab');
      expect(await page.locator(':focus').ariaSnapshot({ timeout: 100 })).toContain(name);
    });
  await tabTo('Your name');
  await page.keyboard.type('Max');
  await tabTo('Two at this screen');
  await page.keyboard.press('Enter');
  await page.locator('input:focus').waitFor();
  await page.keyboard.type('Lea\n');
  await page.sees('Max’s move');

  await page.locator('.column:focus').waitFor();
  for (const [move, keys] of ['Enter', 'ArrowLeft Space', '4', '3', '4', 'Home Enter', '4'].entries()) {
    for (const key of keys.split(' ')) await page.keyboard.press(key);
    await page.locator('.board .disc').nth(move).waitFor();
  }
  await page.sees('Max won');

  await tabTo('slider');
  for (const key of ['Home', 'ArrowRight', 'ArrowRight']) await page.keyboard.press(key);
  const spectator = await visit(await page.getByRole('textbox', { name: 'Link to this move' }).inputValue());
  await spectator.getByRole('button', { name: 'Column 3: from the bottom green' }).waitFor();
  expect(await spectator.locator('.board .disc').count()).toBe(2);
  expect(await spectator.getByRole('button', { name: 'Rematch' }).count()).toBe(0);
});

it('at one screen, going back starts nothing, and a double click is one move', async () => {
  const page = await newcomer(url, 'Una');
  await page.choose('Two at this screen');
  await page.choose('Back');
  await page.choose('Two at this screen');
  await page.enter('The other player’s name', 'Due');
  await page.choose('Start');

  await page.getByRole('button', { name: 'Column 4' }).dblclick({ delay: 100 });
  await page.sees('Due’s move');
  await page.drop(2);

  expect((await service.anyone.games({ player: 'Una' })).items).toMatchObject([{ moves: [4, 2] }]);
});

it('a newcomer plays the computer, and sees what each move was worth, as does an admin', async () => {
  const page = await newcomer(url, 'Novice');
  await page.getByLabel('Board', { exact: true }).selectOption('custom');
  for (const [label, size] of [
    ['Columns', '5'],
    ['Rows', '4'],
    ['In a line', '3'],
  ])
    await page.enter(label, size);
  await page.choose('hard');
  await page.drop(1);
  await page.sees('Computer (green) dropped a disc');
  await page.confirm('Resign');

  await page.choose('Analyse the game');
  await page.sees('Computer made no mistake. Accuracy 100%: 1 of 1 critical move');
  await page.getByLabel('Move', { exact: true }).fill('1');
  await page.sees('Move 1 lost the game. Column 3 would have kept the win.');
  await page.getByRole('img', { name: 'Chart: Outcome with best play' }).waitFor();
  await inspect(page, 'game-analysed');

  await unlockAdmin(page, ADMIN_TOKEN);
  await page.getByRole('link', { name: /Novice.*Computer/ }).click();
  await page.sees(/Novice gave up .* Accuracy 0%: 0 of 1 critical move/);
});

it('a 30 by 20 board fits a phone, and can be played there', async () => {
  const players = [await service.register('Wide'), await service.register('Tall')];
  const { id } = await service.play(...players, [15, 16, 15, 14, 17, 15], {
    columns: 30,
    rows: 20,
    connect: 5,
  });
  const page = await signedIn(url, players[0], { viewport: SCREENS.phone, hasTouch: true });
  await page.goto(`${url}/#/games/${id}`);

  const { x, width } = await page.getByRole('toolbar').boundingBox();
  expect([x >= 0, x + width <= 360]).toEqual([true, true]);
  await page.choose('Larger cells');
  await page.drop(30);
  await page.choose('Larger cells');

  expect((await service.anyone.game(id)).moves.at(-1)).toBe(30);
  await inspect(page, 'game-vast');
});

it('a player carries their account to another device, where an invitation arrives, and a name stays text', async () => {
  const name = '<img src=x onerror=alert(1)>';
  const first = await newcomer(url, name);
  await first.choose('Invite a friend');
  await first.choose('Stop waiting');
  await first.getByRole('banner').getByRole('link', { name }).click();
  await first.confirm('New code and link');

  const linkField = first.getByRole('textbox', { name: 'Sign-in link, which works once' });
  const link = await linkField.inputValue();
  const second = await followLink(await visit(link));
  expect(second.url()).toBe(`${url}/#/account`);
  await second.getByRole('link', { name: 'Play', exact: true }).click();
  await second.sees('No game under way');
  await (await service.register()).createGame({ opponent: name });

  await second.getByRole('link', { name: /You are invited/ }).click();
  await second.choose('Join the game');
  await second.sees(`${name} (green) joined the game.`);
  expect(await second.locator('main img').count()).toBe(0);

  await first.confirm('Replace my token');
  await linkField.waitFor({ state: 'detached' });
  await second.sees(`${name} is no longer signed in here.`);
});

it('a taken name, a wrong link and a server that is away each say so', async () => {
  const page = await newcomer(url, 'ola');
  await page.choose('Quick match');
  await page.sees('The name "ola" is taken.');
  await inspect(page, 'play-refused');

  await page.goto(`${url}/#/games/nothing`);
  await page.sees('There is no such game');
  await page.context().setOffline(true);
  await page.getByRole('link', { name: 'Watch', exact: true }).click();
  await page.sees('The server cannot be reached.');
  await inspect(page, 'watch-failed');

  await page.context().setOffline(false);
  await page.sees('Live now');
});

it('a closed club lets in whoever an admin has registered', async () => {
  const club = await serve({
    ...environmentFor(await createDatabase()),
    FOURFOLD_READS: 'players',
    FOURFOLD_REGISTRATION: 'admin',
  });
  const admin = await visit(`${club.url}/#/ranking`);
  await admin.sees('This needs a valid token.');
  await admin.follow('Play');
  await admin.sees('In this club an organiser registers the players.');
  expect(await admin.getByLabel('Your name').count()).toBe(0);
  await unlockAdmin(admin, ADMIN_TOKEN);
  await admin.getByRole('link', { name: 'Players' }).click();
  await admin.enter('Name', 'Member');
  await admin.choose('Register');

  const member = await visit(await admin.getByRole('textbox', { name: 'Sign-in link' }).inputValue());
  await followLink(member);
  await member.getByRole('link', { name: 'Ranking' }).click();
  await member.sees('Nobody is ranked here yet');

  await admin.choose('Manage Member');
  await admin.confirm('Suspend');
  await admin.choose('Reinstate');
  await admin.confirm('Erase');
  await admin.sees('The name and the token are gone');
});

it('a spectator for whose stream the node has no room still sees the moves, and gets a stream later', async () => {
  const full = await startService({ FOURFOLD_MAX_STREAMS: '1' });
  const [ola, kim] = [await full.register('Ola'), await full.register('Kim')];
  const { id } = await full.play(ola, kim);
  const other = await openRaw(`${full.url}/v1/stream`);
  const page = await visit(`${full.url}/#/games/${id}`);
  await page.sees('Reconnecting');

  await ola.dropDisc(id, 4);

  await page.locator('.board .disc').waitFor();
  await other.stop();
  await page.lacks('Reconnecting');
  await kim.dropDisc(id, 5);
  await page.sees('Kim (green) dropped a disc in column 5.');
});
