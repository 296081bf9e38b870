import { beforeAll, expect, it } from '@jest/globals';
import { AdminClient } from '#client';
import { appendTo } from '../support/event-store.js';
import { eventually } from '../support/eventually.js';
import { FIRST_WINS, startService } from '../support/service.js';
import { adminAt, inspect, isInSight, rowsOf, SCREENS } from './browser.js';

let service, url, ola, jan;

beforeAll(async () => {
  service = await startService();
  ({ url } = service);
  [ola, jan] = [await service.register('Ola'), await service.register('Jan')];
});

/** The health page of a club in which Ada has beaten Bo so many times, and whose store was then changed. */
async function healthAfter(change, games = 1) {
  const club = await startService();
  const players = [await club.register('Ada'), await club.register('Bo')];
  const played = [];
  while (played.length < games) played.push(await club.play(...players, FIRST_WINS));
  await Promise.all([club.anyone.ranking(), club.anyone.games(), club.anyone.tournaments()]);
  const changed = await club.restart(async (store) => {
    await store.database.query('ALTER TABLE events DISABLE TRIGGER append_only');
    await (typeof change === 'string' ? store.database.query(change) : change(store, played[0]));
  });
  return Object.assign(await adminAt(changed.url, 'health'), { club: changed });
}

it('members are registered one after another, and their links outlast a rename', async () => {
  const page = await adminAt(url, 'players');
  await page.loseReplies('**/v1/admin/players', 1);
  await page.getByLabel('Name', { exact: true }).focus();

  await page.keyboard.type('Ewa Lis\nOla\nTom Kot\n');

  await page.sees('The name "Ola" is taken.');
  await page.sees('Sign-in link of Tom Kot');
  const link = await page.getByRole('textbox', { name: 'Sign-in link of Ewa Lis' }).inputValue();
  await page.enter('Find a player', 'lis');
  await eventually(async () => expect(await rowsOf(page, 'Players')).toHaveLength(1));
  await page.choose('Manage Ewa Lis');
  await page.enter('New name', 'Jan');
  await page.choose('Rename');
  await page.sees('The name "Jan" is taken.');
  expect(await page.getByText('If it is yours').count()).toBe(0);
  await page.enter('New name', 'Ewa Lisowska');
  await page.choose('Rename');

  await page.sees('Ewa Lis is now Ewa Lisowska.');
  expect(await page.getByRole('textbox', { name: 'Sign-in link of Ewa Lisowska' }).inputValue()).toBe(link);
  expect((await service.anyone.signInWithLink(link.split('=')[1])).name).toBe('Ewa Lisowska');
  await inspect(page, 'admin-links');
});

it('the audit of a live game follows it, steps through it in sight on a phone, and tells seconds in the browser’s zone', async () => {
  const { id } = await service.play(ola, jan, [1, 2, 1, 2, 1, 2]);
  const page = await adminAt(url, `games/${id}`, { viewport: SCREENS.phone, timezoneId: 'Asia/Tokyo' });
  await page.sees('After event 8');

  const { events } = await ola.dropDisc(id, 1);

  await page.sees('After event 10');
  await page.sees(new Date(events[0].at).toLocaleTimeString('en-GB', { timeZone: 'Asia/Tokyo' }));
  await page.getByRole('button', { name: 'Show event 7', exact: true }).click();
  await page.choose('Previous event');
  await page.sees('After event 6');
  expect([await page.locator('.board .disc').count(), await isInSight(page.locator('.board'))]).toEqual([
    4,
    true,
  ]);
});

it('a void whose every reply is lost is shown, and took no time', async () => {
  const { id } = await service.play(ola, jan, FIRST_WINS);
  const page = await adminAt(url, `games/${id}`);
  await page.loseReplies('**/void');

  await page.confirmVoid('Void the game', 'cheating');

  await page.sees('Voiding the game…');
  await page.lacks('Voiding the game…');
  await page.getByRole('button', { name: 'Restore the result' }).waitFor();
  await eventually(async () =>
    expect((await rowsOf(page, 'Audit')).at(-1).trim()).toMatch(/\(reason: cheating\)\.$/),
  );
  expect(await page.getByRole('alert').count()).toBe(0);
});

it('the log leads back to its first event, and a search that fails shows no rows', async () => {
  await service.play(ola, jan, FIRST_WINS);
  const { position } = await service.admin.head();
  const page = await adminAt(url, 'log');

  await page.choose('Older');

  await eventually(async () =>
    expect((await rowsOf(page, 'Events')).map((row) => Number.parseInt(row))).toEqual(
      Array.from({ length: position - 25 }, (_, back) => position - 25 - back),
    ),
  );
  await page.route('**/events?*type=*', (route) => route.abort());
  await page.enter('Type', 'GameWon');
  await page.choose('Search');
  await page.sees('The server cannot be reached.');
  expect(await rowsOf(page, 'Events')).toEqual([]);
});

it('the log names players and keys, and finds their events by name', async () => {
  const [ewa, key] = [await service.register('Ewa Lis'), await service.admin.createKey('Desk', 'organiser')];
  await new AdminClient({ url, token: key.token }).voidGame(
    (await service.play(ewa, jan, FIRST_WINS)).id,
    'mistake',
  );
  const page = await adminAt(url, 'log');
  async function search(stream, actor, rows) {
    await page.enter('Stream', stream);
    await page.enter('Actor', actor);
    await page.choose('Search');
    await eventually(async () =>
      expect(await rowsOf(page, 'Events')).toEqual(rows.map((row) => expect.stringMatching(row))),
    );
  }

  await search('', 'Ewa Liss', []);
  await page
    .getByRole('alert')
    .getByText(/no player/i)
    .waitFor();
  await search('ewa lis', '', [/Ewa Lis[^]*PlayerRegistered/]);
  await search('key:desk', '', [/Desk[^]*KeyCreated/]);
  await search('', 'Desk', [/Desk[^]*GameVoided/]);
  await page.enter('Type', 'DiscDropped');
  await search('', 'Ewa Lis', Array(4).fill(/game-[^]*Ewa Lis/));
  await inspect(page, 'admin-log-names');
});

it('Back from an audit keeps the list’s page, and a double click on a confirmation presses nothing else', async () => {
  for (let game = 0; game < 13; game++) await service.play(ola, jan, FIRST_WINS);
  const page = await adminAt(url, 'games');
  const link = page.locator('main a[href^="#/admin/games/"]').first();
  const onFirstPage = await link.getAttribute('href');
  await page.choose('Next');
  await eventually(async () => expect(await link.getAttribute('href')).not.toBe(onFirstPage));
  const onSecondPage = await link.getAttribute('href');
  await link.click();

  await page.choose('Void the game');
  await page.getByRole('dialog').getByLabel('Reason').selectOption('mistake');
  await page.evaluate('window.clicks = 0; document.documentElement.onclick = () => { clicks++ }; 0');
  await page.getByRole('dialog').getByRole('button', { name: 'Void the game' }).dblclick({ delay: 50 });
  await page.sees('Restore the result');
  expect(await page.evaluate('clicks')).toBe(1);

  await page.goBack();
  await page.sees('Choose a game to audit');
  expect(await link.getAttribute('href')).toBe(onSecondPage);
});

it('a damaged tree is rebuilt from its finding', async () => {
  const page = await healthAfter(
    `INSERT INTO tiles (level, index, hashes, root) VALUES (0, 0, decode(repeat('00', 8192), 'hex'), sha256(''))`,
  );
  await page.choose('Verify');
  await page.locator('.findings').getByText('Rebuild the tree.').waitFor();

  await page.confirm('Rebuild the tree');

  await page.sees('Verify again.');
  await page.choose('Verify');
  await page.sees('All is sound');
});

it('findings name players and outlast Back, and a rebuild says that it has ended and retires the verdict', async () => {
  const page = await healthAfter('UPDATE ranking_rows SET other_id = player_id');
  await page.choose('Verify');
  await page.sees('Verify failed, with 1 finding.');
  await page.locator('.findings').getByText('Rebuild rankings.').waitFor();
  await inspect(page, 'admin-findings');
  await page.locator('.findings').getByRole('link', { name: 'Ada' }).click();
  await page.sees('Best streak');
  await page.goBack();
  await page.sees('where the log gives');

  await page.confirm('Rebuild rankings');

  await page.getByRole('group', { name: 'rankings' }).getByText('Rebuilt rankings from 12 events.').waitFor();
  await page.lacks('Verify failed');
  await page.choose('Verify');
  await page.sees('All is sound');
  await page.route('**/verify', (route) => route.abort());
  await page.choose('Verify');
  await page.sees('The server cannot be reached.');
  await page.reload();
  await page.sees('Read models');
  await page.lacks('All is sound');
});

it('a rebuild from a damaged log says that it needs a backup, and asks first', async () => {
  const page = await healthAfter(
    `UPDATE events SET data = data || '{"winner": "green"}' WHERE type = 'GameWon'`,
    60,
  );
  await page.choose('Verify');
  await page.sees('Verify failed, with 100 findings. It stopped there');
  await page.sees('The log itself is damaged. Restore a backup');
  expect(await page.locator('.findings').getByText('Restore a backup.').count()).toBe(100);
  await page.reload();
  await page.sees('follows a damaged log');

  await page.choose('Rebuild rankings');

  await page.getByRole('dialog').getByText('that needs a backup').waitFor();
  await page.getByRole('dialog').getByRole('button', { name: 'Cancel' }).click();
  expect((await page.club.anyone.ranking()).items[0].player.name).toBe('Ada');
  expect(await page.getByText('live', { exact: true }).count()).toBe(0);
});

it('a read model that is ahead of the log is not live', async () => {
  const page = await healthAfter('DELETE FROM events WHERE position > 10');

  await page.sees('It has seen event 12, and the log has lost that and perhaps earlier ones.');

  expect(await page.locator('.badge').allInnerTexts()).toEqual(['halted', 'halted', 'halted']);
  await inspect(page, 'admin-halted');
});

it('a rebuild that halts says why', async () => {
  const page = await healthAfter(({ writer }, { id }) =>
    writer.append(appendTo(`game-${id}`, 10, [{ type: 'FromTheFuture', data: {} }])),
  );

  await page.confirm('Rebuild games');

  await page.sees(/The rebuild has halted.* Event 13 cannot be applied: .*FromTheFuture/);
});
