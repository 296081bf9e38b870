import { beforeAll, expect, it } from '@jest/globals';
import { randomUUID } from 'node:crypto';
import { exported, importedFrom, verified } from '../support/admin.js';
import { ADMIN_TOKEN, allPages, refusal, startService } from '../support/service.js';

let admin, anyone, request;

const enrol = (...names) =>
  Promise.all(names.map(async (name) => (await request('POST /v1/players', { body: { name } })).body));
const namesIn = async ({ id }) => (await anyone.groupMembers(id)).items.map(({ name }) => name).sort();

beforeAll(async () => {
  ({ admin, anyone, request } = await startService());
});

it('makes a group, whose members join and leave by id or by name', async () => {
  const [ola] = await enrol('Ola', 'Jan', 'Ewa');
  const group = await admin.createGroup({ name: ' 7B <b> ', players: [ola.id, 'JAN', 'Ola'] });
  expect(group).toEqual({ id: expect.any(String), name: '7B <b>', members: 2 });

  expect(await admin.addMembers(group.id, ['Ewa', 'Jan'])).toEqual({ ...group, members: 3 });
  await admin.removeMember(group.id, 'jan');
  await admin.removeMember(group.id, 'jan');
  const empty = await admin.createGroup({ name: 'Empty' });

  expect(await allPages((page) => anyone.groups(page), 1)).toEqual([[empty], [group]]);
  expect(await allPages((page) => anyone.groupMembers(group.id, page), 1)).toHaveLength(2);
  expect(await namesIn(group)).toEqual(['Ewa', 'Ola']);
});

it('adds all or none, and says who is not known', async () => {
  await enrol('Ida');
  const { id } = await admin.createGroup({ name: 'Careful' });

  await expect(admin.addMembers(id, ['Ida', 'Nobody'])).rejects.toThrow('Player 2 of the list');
  expect(await refusal(admin.createGroup({ name: 'Never', players: ['Nobody'] }))).toBe(
    '404 player-not-found',
  );
  expect(await refusal(admin.addMembers(id, Array(1001).fill('Ida')))).toBe('400 invalid-request');
  expect(await admin.addMembers(id, Array(1000).fill(randomUUID())).catch(({ code }) => code)).toBe(
    'player-not-found',
  );
  for (const wrong of ['7b', randomUUID()]) {
    expect(await refusal(admin.addMembers(wrong, ['Ida']))).toBe('404 group-not-found');
    expect(await refusal(anyone.groupMembers(wrong))).toBe('404 group-not-found');
  }
  expect(await namesIn({ id })).toEqual([]);
});

it('keeps the names of the groups that stand apart, and makes one group of a retry', async () => {
  const first = await admin.createGroup({ name: 'Ola’s team', idempotencyKey: 'team' });
  const other = await admin.createGroup({ name: 'Other' });

  expect(await admin.createGroup({ name: 'Ola’s team', idempotencyKey: 'team' })).toEqual(first);
  expect(await refusal(admin.createGroup({ name: "OLA'S  team" }))).toBe('409 name-taken');
  expect(await refusal(admin.renameGroup(other.id, 'ola’s team'))).toBe('409 name-taken');
  expect(await admin.renameGroup(other.id, 'OTHER')).toEqual({ ...other, name: 'OTHER' });

  await admin.deleteGroup(first.id);
  await admin.deleteGroup(first.id);
  expect(await refusal(admin.renameGroup(first.id, 'Back'))).toBe('404 group-not-found');
  expect(await refusal(anyone.groupMembers(first.id))).toBe('404 group-not-found');
  expect((await admin.renameGroup(other.id, 'Ola’s team')).name).toBe('Ola’s team');

  const racing = await Promise.allSettled([1, 2, 3].map(() => admin.createGroup({ name: 'Race' })));
  expect(racing.filter(({ status }) => status === 'fulfilled')).toHaveLength(1);
});

it('has no erased member, and counts a merged account for the one that it was merged into', async () => {
  const [gone, old, current] = await enrol('Gone', 'Old', 'Current');
  const group = await admin.createGroup({ name: 'Changing', players: [gone.id, old.id] });
  const groupsOf = async ({ id }) =>
    (await request(`GET /v1/admin/players/${id}/export`, { as: { token: ADMIN_TOKEN } })).body.groups;

  await admin.erase(gone.id);
  await admin.merge(old.id, current.id);
  expect(await namesIn(group)).toEqual(['Current']);
  expect((await anyone.groups()).items[0]).toEqual({ ...group, members: 1 });
  expect(await refusal(admin.addMembers(group.id, [old.id]))).toBe('409 player-merged');
  expect(await refusal(admin.addMembers(group.id, [gone.id]))).toBe('404 player-not-found');
  expect(await groupsOf(gone)).toEqual([]);

  await admin.removeMember(group.id, 'Current');
  expect(await namesIn(group)).toEqual([]);
  expect(await groupsOf(current)).toEqual([
    { id: group.id, name: 'Changing', joinedAt: expect.any(String), leftAt: expect.any(String) },
  ]);
});

it('keeps names out of the log, and goes through an export whole', async () => {
  await enrol('Kept');
  const kept = await admin.createGroup({ name: 'First name', players: ['Kept'] });
  await admin.renameGroup(kept.id, 'Second name');
  await admin.deleteGroup((await admin.createGroup({ name: 'Deleted name' })).id);

  const lines = await exported(admin);
  expect(lines.join().match(/(First|Second|Deleted) name/g)).toEqual(['Second name']);

  const copy = await importedFrom(admin);
  expect(await copy.anyone.groups()).toEqual(await anyone.groups());
  expect((await verified(copy.admin)).findings).toEqual([]);
}, 120_000);
