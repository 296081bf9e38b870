import { describe, expect, it } from '@jest/globals';
import { erase, isLegal, playersChangedBy, reinstate, rename, replaceToken, suspend } from './account.js';
import { PlayerNotFound, Suspended } from './refusals.js';

const NOTHING = null;

describe.each([
  // prettier-ignore
  ['by its owner', true, [
    // decision    active            suspended        erased
    [rename,       'PlayerRenamed',  Suspended,       PlayerNotFound],
    [replaceToken, 'TokenReplaced',  'TokenReplaced', PlayerNotFound],
    [erase,        'PlayerErased',   Suspended,       NOTHING],
  ]],
  // prettier-ignore
  ['by an admin', false, [
    [rename,       'PlayerRenamed',   'PlayerRenamed',    PlayerNotFound],
    [replaceToken, 'TokenReplaced',   'TokenReplaced',    PlayerNotFound],
    [suspend,      'PlayerSuspended', NOTHING,            PlayerNotFound],
    [reinstate,    NOTHING,           'PlayerReinstated', PlayerNotFound],
    [erase,        'PlayerErased',    'PlayerErased',     NOTHING],
  ]],
])('an account that is changed %s', (_, byOwner, table) => {
  it.each(table)('decides %p by its status', (decide, ...outcomes) => {
    const outcomeIn = (status) => {
      try {
        return decide({ status, byOwner });
      } catch (refusal) {
        return refusal.constructor;
      }
    };

    expect(['active', 'suspended', 'erased'].map(outcomeIn)).toEqual(outcomes);
  });
});

it.each([
  ['PlayerRegistered', undefined, true, true],
  ['PlayerRegistered', 'active', true, false],
  ['PlayerRenamed', undefined, true, false],
  ['PlayerRenamed', 'suspended', true, false],
  ['PlayerSuspended', 'active', false, true],
  ['PlayerSuspended', 'suspended', false, false],
  ['PlayerReinstated', 'suspended', true, false],
  ['constructor', 'active', false, false],
])('%s of a player who is %s, by its owner: %s, is legal: %s', (type, status, byOwner, expected) => {
  expect(isLegal(type, status, byOwner)).toBe(expected);
});

it('counts as changed only the players who were there before', () => {
  const events = [
    { stream: 'player-ola', version: 1 },
    { stream: 'player-jan', version: 2 },
    { stream: 'game-1', version: 2 },
  ];

  expect(playersChangedBy(events)).toEqual(['jan']);
});
