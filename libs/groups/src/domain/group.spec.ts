import { expect, it } from '@jest/globals';
import { MAX_MEMBERS } from '#contract';
import {
  addMembers,
  createGroup,
  decideAgain,
  deleteGroup,
  evolve,
  removeMembers,
  renameGroup,
} from './group.js';
import { accountsAt, isSettled, stands, staysOf } from './timeline.js';

const added = (...players) => ({ type: 'MembersAdded', data: { players } });
const removed = (...players) => ({ type: 'MembersRemoved', data: { players } });
const RENAMED = { type: 'GroupRenamed', data: {} };
const DELETED = { type: 'GroupDeleted', data: {} };
const groupOf = (players, ...later) => [...createGroup('g', players), ...later].reduce(evolve, undefined);
/** At the positions 10, 20, 30 and so on, in the years 2001, 2002, 2003. */
const timelineOf = (...events) =>
  events.map((event, index) => ({ ...event, position: 10 * (index + 1), at: `200${index + 1}` }));

it('adds only those who are not members, once each', () => {
  expect(addMembers(groupOf(['a']), ['a', 'b', 'b'])).toEqual([added('b')]);
  expect(addMembers(groupOf(['a']), ['a'])).toEqual([]);
});

it('removes only those who are members, once each', () => {
  expect(removeMembers(groupOf(['a', 'b']), ['a', 'a', 'c'])).toEqual([removed('a')]);
  expect(removeMembers(groupOf(['a']), ['c'])).toEqual([]);
});

it('has those who were added and not removed, whatever its name', () => {
  expect(groupOf(['a', 'b', 'a'], added('c'), RENAMED, removed('b'))).toEqual({
    groupId: 'g',
    accounts: ['a', 'c'],
    isDeleted: false,
  });
});

it('cannot be changed before it is made or once it is deleted, though it can be deleted again', () => {
  const notFound = expect.objectContaining({
    code: 'group-not-found',
    message: expect.stringContaining('no group'),
  });

  for (const group of [undefined, groupOf(['a'], DELETED)])
    for (const change of [renameGroup, addMembers, removeMembers])
      expect(() => change(group, ['a'])).toThrow(notFound);
  expect(() => deleteGroup(undefined)).toThrow(notFound);
  expect(deleteGroup(groupOf([], DELETED))).toEqual([]);
});

it('keeps its erased accounts while there is room', () => {
  const group = groupOf(Array.from({ length: MAX_MEMBERS - 1 }, (_, index) => `p${index}`));

  expect(addMembers(group, ['a'], ['p1'])).toEqual([added('a')]);
  expect(() => addMembers(group, ['a', 'b'])).toThrow(expect.objectContaining({ code: 'group-full' }));
});

it.each([added('b'), removed('a'), RENAMED, DELETED])('decides an admin’s $type again', (event) => {
  expect(decideAgain('g', groupOf(['a']), event, { kind: 'admin' })).toEqual([event]);
});

it('is made only once', () => {
  const [created] = createGroup('g', ['a']);

  expect(decideAgain('g', undefined, created, { kind: 'admin' })).toEqual([created]);
  expect(decideAgain('g', groupOf([]), created, { kind: 'admin' })).toEqual([]);
});

it('is full at its limit, but for the places of erased accounts', () => {
  const full = groupOf(Array.from({ length: MAX_MEMBERS }, (_, index) => `p${index}`));

  expect(() => addMembers(full, ['a', 'b'], ['p1'])).toThrow('at most 5,000 members');
  expect(addMembers(full, ['a'], ['p1'])).toEqual([removed('p1'), added('a')]);
});

it('does not decide again what no admin did, or what changed nothing', () => {
  expect(decideAgain('g', groupOf([]), added('a'), { kind: 'player', playerId: 'a' })).toEqual([]);
  expect(decideAgain('g', groupOf([]), removed('a'), { kind: 'admin' })).toEqual([]);
});

it.each([
  [{}, ['b']],
  [{ position: 30 }, ['a', 'b']],
  [{ before: '2003' }, ['a']],
  [{ before: '2004' }, ['a', 'b']],
  [{ position: 20, before: '2009' }, ['a']],
  [{ position: 10 }, []],
  [{ position: 9 }, ['a']],
  [{ before: '2000' }, ['a']],
  [{ position: 10, before: '2000' }, []],
])('has at %j the accounts %j', (moment, accounts) => {
  const timeline = timelineOf(...createGroup('g', []), added('a'), added('b'), removed('a'));

  expect(accountsAt(timeline, moment)).toEqual(accounts);
});

it('had nobody before it was made, if it has never had anybody', () => {
  expect(accountsAt(timelineOf(...createGroup('g', []), RENAMED), { position: 9 })).toEqual([]);
});

it('stands from when it is made until it is deleted', () => {
  const timeline = timelineOf(...createGroup('g', []), RENAMED, DELETED);

  expect([0, 1, 2, 3].map((steps) => stands(timeline.slice(0, steps)))).toEqual([false, true, true, false]);
});

it('has no settled past before it was made, until it has had a member', () => {
  const empty = [...createGroup('g', []), RENAMED];

  expect([9, 10, undefined].map((position) => isSettled(timelineOf(...empty), position))).toEqual([
    false,
    true,
    true,
  ]);
  expect(isSettled(timelineOf(...empty, added('a')), 9)).toBe(true);
});

it('has a stay for each time that an account joined', () => {
  const timeline = timelineOf(...createGroup('g', ['a']), removed('a'), added('a'), DELETED);

  expect(staysOf(timeline, 'a')).toEqual([
    { joinedAt: '2001', leftAt: '2002' },
    { joinedAt: '2003', leftAt: '2004' },
  ]);
});

it('ends no stay because others come and go', () => {
  const timeline = timelineOf(...createGroup('g', ['a']), added('b'), removed('b'));

  expect(staysOf(timeline, 'a')).toEqual([{ joinedAt: '2001', leftAt: null }]);
  expect(staysOf(timelineOf(...timeline, DELETED), 'c')).toEqual([]);
});
