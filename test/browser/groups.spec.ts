import { beforeAll, expect, it } from '@jest/globals';
import { startService } from '../support/service.js';
import { adminAt, inspect, rowsOf, SCREENS } from './browser.js';

const PHONE = { viewport: SCREENS.phone, timezoneId: 'Asia/Tokyo' };

let service, url;

beforeAll(async () => {
  service = await startService();
  ({ url } = service);
});

async function membersOf(name) {
  const group = (await service.anyone.groups()).items.find((one) => one.name === name);
  return group && (await service.anyone.groupMembers(group.id)).items.map((member) => member.name).sort();
}

async function giveRoster(rows) {
  const page = await adminAt(url, 'players', PHONE);
  await page.follow('Enrol a list…');
  await paste(page, rows);
  await page.getByLabel('Group column').selectOption('Class');
  await page.getByLabel('Reference column').selectOption('Number');
  return page;
}

const paste = (page, rows) =>
  page.getByLabel('Or paste cells').fill(['Name,Class,Number', ...rows].join('\n'));

const loseReplies = (page, address) =>
  page.route(address, async (route) => {
    await route.fetch();
    await route.abort();
  });

it('a roster shows who joins and who leaves, and asks about a name alone', async () => {
  await service.admin.enrol(['Ann Lee', 'Bo Ek', 'Cy Orr'], undefined, undefined, {
    references: ['001', null, '3'],
  });
  await service.admin.createGroup({ name: '7a', players: ['Ann Lee', 'Cy Orr'] });
  const rows = ['Ann Park,8a,001', 'Bo Ek,7A,2', 'Cy Orr,7a,3.0'];
  const page = await giveRoster([...rows, '<b>Di</b>,7a,1.2E+11']);
  await page.sees('a spreadsheet has rounded');
  await paste(page, [...rows, '<b>Di</b>,7a,4']);

  await page.sees('Say whether a name alone');
  expect(await page.getByRole('list', { name: 'Groups' }).locator('p').allInnerTexts()).toEqual([
    '8a is new.',
    'Joining: Ann Lee',
    '7a keeps 1 member.',
    'Joining: Bo Ek, <b>Di</b>',
    'Leaving: Ann Lee',
  ]);
  await page.getByRole('button', { name: 'Apply the roster' }).click({ force: true });
  await inspect(page, 'roster-plan');
  expect(await membersOf('8a')).toBeUndefined();
  await page.getByLabel('is the same person').check();
  await page.choose('Apply the roster');

  await page.sees('The roster is applied');
  expect([await membersOf('7a'), await membersOf('8a')]).toEqual([
    ['<b>Di</b>', 'Bo Ek', 'Cy Orr'],
    ['Ann Lee'],
  ]);
  expect(await page.locator('.sign-in-cards strong').allInnerTexts()).toEqual(['<b>Di</b>']);
  expect((await service.admin.player('Bo Ek')).reference).toBe('2');
});

it('a roster whose reply is lost is finished, and enrols nobody twice', async () => {
  const page = await giveRoster(['Ed Roy,9c,5', 'Flo Day,9c,']);
  await page.sees('2 new');
  await loseReplies(page, '**/v1/admin/players/batch');
  await page.choose('Apply the roster');
  await page.sees('may have been enrolled');
  await page.unroute('**/v1/admin/players/batch');
  await page.choose('Send it again');

  await page.sees('0 new, 2 enrolled already, 0 in doubt');
  await page.choose('Apply the roster');
  await page.sees('The roster is applied');
  expect(await membersOf('9c')).toEqual(['Ed Roy', 'Flo Day']);
  expect((await service.admin.player('Ed Roy')).reference).toBe('5');
});

it('an organiser changes and removes a reference', async () => {
  await service.admin.enrol(['Gus', 'Hal'], undefined, undefined, { references: ['g1', 'h1'] });
  const page = await adminAt(url, 'players', PHONE);
  await page.choose('Manage Gus');

  await page.enter('Reference', 'H1');
  await page.choose('Save the reference');
  await page.sees('is another player’s');
  await page.enter('Reference', '0042');
  await page.choose('Save the reference');
  await page.sees('Gus has the reference 0042.');
  await page.enter('Reference', '');
  await page.choose('Save the reference');
  await page.sees('Gus has no reference.');
  expect((await service.admin.player('Gus')).reference).toBeUndefined();
});

it('a group is created, filled, renamed and deleted', async () => {
  await service.admin.enrol(['Ida Moss', 'Jo Bell']);
  const page = await adminAt(url, 'groups', PHONE);
  await page.enter('Name', '<i>Chess</i>');
  await page.choose('Create');
  await page.sees('No members yet');

  for (const name of ['Ida Moss', 'Jo Bell']) {
    await page.enter('Add a member', name);
    await page.choose('Add');
    await page.sees(`${name} is in <i>Chess</i>.`);
  }
  await page.getByRole('button', { name: 'Remove Jo Bell' }).waitFor();
  await inspect(page, 'group');
  await page.choose('Remove Ida Moss');
  await page.sees('Ida Moss has left');
  await page.enter('New name', 'Draughts');
  await page.choose('Rename');
  await page.sees('is now Draughts.');
  expect(await membersOf('Draughts')).toEqual(['Jo Bell']);

  await page.follow('All groups');
  await page.enter('Name', 'draughts');
  await page.choose('Create');
  await page.sees('Another group has that name');
  await inspect(page, 'groups');
  await page.follow('Draughts');
  await page.choose('Delete');
  await page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
  await page.sees('The group Draughts is deleted.');
  expect(await membersOf('Draughts')).toBeUndefined();
});

it('a group leads to its ranking, from the list and from its own page', async () => {
  await service.admin.enrol(['Max', 'Ned']);
  await service.admin.recordGame({ first: 'Max', second: 'Ned', winner: 'first' });
  const { id } = await service.admin.createGroup({ name: 'Seniors', players: ['Ned'] });
  const page = await adminAt(url, 'groups', PHONE);

  for (const path of ['groups', `groups/${id}`]) {
    await page.goto(`${url}/#/admin/${path}`);
    await page.follow('Ranking of Seniors');
    await page.getByRole('heading', { name: '1 player', exact: true }).waitFor();
    expect(await rowsOf(page, 'Ranking')).toEqual([expect.stringContaining('Ned')]);
  }
});

it('a group is entered in a tournament at once', async () => {
  await service.admin.enrol(['Kim', 'Lu']);
  await service.admin.createGroup({ name: 'Juniors', players: ['Kim', 'Lu'] });
  const { id } = await service.admin.createTournament({ name: 'Cup', format: 'swiss', venue: 'board' });
  const page = await adminAt(url, 'groups', PHONE);
  await page.goto(`${url}/#/tournaments/${id}`);

  await page.getByLabel('Enter a group').selectOption({ label: 'Juniors (2)' });
  await page.choose('Enter its members');

  await page.sees('Juniors is entered. The tournament has 2 players.');
});
