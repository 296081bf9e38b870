import { expect, it } from '@jest/globals';
import { MAX_MEMBERS } from '#contract';
import { addMembers, createGroup, decideAgain, evolve } from './group.js';
import { accountsAt, staysOf } from './timeline.js';

const added = (...players) => ({ type: 'MembersAdded', data: { players } });
const removed = (...players) => ({ type: 'MembersRemoved', data: { players } });
const groupOf = (players) => createGroup('g', players).reduce(evolve, undefined);
/** At the positions 10, 20, 30 and so on, in the years 2001, 2002, 2003. */
const timelineOf = (...events) =>
  events.map((event, index) => ({ ...event, position: 10 * (index + 1), at: `200${index + 1}` }));

it('adds only those who are not members, once each', () => {
  expect(addMembers(groupOf(['a']), ['a', 'b', 'b'])).toEqual([added('b')]);
  expect(addMembers(groupOf(['a']), ['a'])).toEqual([]);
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
  [{ position: 20, before: '2009' }, ['a']],
  [{ position: 10 }, []],
  [{ position: 9 }, ['a']],
  [{ before: '2000' }, ['a']],
  [{ position: 10, before: '2000' }, []],
])('has at %j the accounts %j', (moment, accounts) => {
  const timeline = timelineOf(...createGroup('g', []), added('a'), added('b'), removed('a'));

  expect(accountsAt(timeline, moment)).toEqual(accounts);
});

it('has a stay for each time that an account joined', () => {
  const timeline = timelineOf(...createGroup('g', ['a']), removed('a'), added('a'), {
    type: 'GroupDeleted',
    data: {},
  });

  expect(staysOf(timeline, 'a')).toEqual([
    { joinedAt: '2001', leftAt: '2002' },
    { joinedAt: '2003', leftAt: '2004' },
  ]);
});
