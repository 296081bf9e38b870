import { describe, expect, it } from '@jest/globals';
import { ADMIN, asPlayer, Suspended, SYSTEM } from '#principal';
import { evolve } from './account.js';
import { decideAgain } from './decide-again.js';
import { erase, register, reinstate, rename, replaceToken, requireInvitable, suspend } from './decisions.js';
import { merge } from './merges.js';
import { MergeOfBotAndPerson, PlayerNotFound, TokenRevoked } from './refusals.js';

const OLA = asPlayer('ola');
const NOTHING = null;

const event = (type) => ({ type, data: { playerId: 'ola' } });
const after = (...types) =>
  ['PlayerRegistered', ...types]
    .map((type, index) => ({ ...event(type), version: index + 1, at: `time ${index + 1}` }))
    .reduce(evolve, undefined);

const ACCOUNTS = { active: after(), suspended: after('PlayerSuspended'), erased: after('PlayerErased') };

function outcomeOf(decide) {
  try {
    return decide();
  } catch (refusal) {
    return refusal.constructor;
  }
}

const asEvents = (outcome) => (typeof outcome === 'string' ? [event(outcome)] : (outcome ?? []));

it.each([
  [[], 'active', false, 'time 1', 1],
  [['PlayerRenamed', 'TokenReplaced'], 'active', false, 'time 2', 3],
  [['PlayerSuspended'], 'suspended', true, 'time 1', 1],
  [['PlayerSuspended', 'PlayerReinstated'], 'active', true, 'time 1', 1],
  [['PlayerErased'], 'erased', true, 'time 2', null],
])('folds a registration and %j', (types, status, hasDeparted, namedAt, mainToken) => {
  expect(after(...types)).toEqual({
    id: 'ola',
    status,
    hasDeparted,
    namedAt,
    mainToken,
    addedTokens: [],
    sharedTokens: [],
    card: null,
    linkVersion: null,
  });
});

it.each(['PlayerRegistered', 'FromTheFuture'])('cannot fold %s after a registration', (type) => {
  expect(() => after(type)).toThrow(`A registered player cannot fold ${type} (version 2).`);
});

describe.each([
  // prettier-ignore
  ['by its owner', OLA, [
    // decision    active            suspended        erased
    [rename,       'PlayerRenamed',  Suspended,       PlayerNotFound],
    [replaceToken, 'TokenReplaced',  'TokenReplaced', PlayerNotFound],
    [erase,        'PlayerErased',   Suspended,       NOTHING],
  ]],
  // prettier-ignore
  ['by an admin', ADMIN, [
    [rename,       'PlayerRenamed',   'PlayerRenamed',    PlayerNotFound],
    [replaceToken, 'TokenReplaced',   'TokenReplaced',    PlayerNotFound],
    [suspend,      'PlayerSuspended', NOTHING,            PlayerNotFound],
    [reinstate,    NOTHING,           'PlayerReinstated', PlayerNotFound],
    [erase,        'PlayerErased',    'PlayerErased',     NOTHING],
  ]],
])('an account that is changed %s', (_, by, table) => {
  it.each(table)('decides %p by its status', (decide, ...outcomes) => {
    expect(Object.values(ACCOUNTS).map((account) => outcomeOf(() => decide(account, by)))).toEqual(
      outcomes.map(asEvents),
    );
  });
});

it.each([rename, replaceToken, erase])(
  '%p refuses an owner who proved who they are before their token was replaced',
  (decide) => {
    const account = after('TokenReplaced', 'PlayerRenamed');

    expect(() => decide(account, { ...OLA, accountVersion: 1 })).toThrow(new TokenRevoked());
    expect(decide(account, { ...OLA, accountVersion: 2 })).toHaveLength(1);
  },
);

it.each([
  ['PlayerRegistered', undefined, OLA, 'PlayerRegistered'],
  ['PlayerRegistered', undefined, ADMIN, 'PlayerRegistered'],
  ['PlayerRegistered', 'active', OLA, NOTHING],
  ['PlayerRenamed', undefined, OLA, NOTHING],
  ['PlayerRenamed', 'active', OLA, 'PlayerRenamed'],
  ['PlayerRenamed', 'suspended', OLA, Suspended],
  ['TokenReplaced', 'active', OLA, 'TokenReplaced'],
  ['PlayerErased', 'active', OLA, 'PlayerErased'],
  ['PlayerErased', 'active', asPlayer('jan'), NOTHING],
  ['PlayerErased', 'active', SYSTEM, NOTHING],
  ['PlayerSuspended', 'active', ADMIN, 'PlayerSuspended'],
  ['PlayerSuspended', 'active', OLA, NOTHING],
  ['PlayerSuspended', 'suspended', ADMIN, NOTHING],
  ['PlayerReinstated', 'suspended', ADMIN, 'PlayerReinstated'],
  ['PlayerReinstated', 'suspended', OLA, NOTHING],
  ['constructor', 'active', ADMIN, NOTHING],
])('%s of a player who is %s, by %j, is decided again as %p', (type, status, by, outcome) => {
  expect(outcomeOf(() => decideAgain('ola', ACCOUNTS[status], event(type), by))).toEqual(asEvents(outcome));
});

it('lets only an active player be invited', () => {
  expect(Object.keys(ACCOUNTS).map((status) => outcomeOf(() => requireInvitable(status)))).toEqual([
    undefined,
    Suspended,
    PlayerNotFound,
  ]);
});

describe('a bot', () => {
  const [registered] = register('ada', { bot: true });
  const ada = evolve(undefined, { ...registered, version: 1, at: 'time 1' });

  it('is one by its registration', () => {
    expect([registered.data, ada.bot]).toEqual([{ playerId: 'ada', bot: true }, true]);
    expect(decideAgain('ada', undefined, registered, ADMIN)).toEqual([registered]);
  });

  it('is merged only with a bot', () => {
    expect(() => merge(ada, ACCOUNTS.active)).toThrow(new MergeOfBotAndPerson());
    expect(() => merge(ACCOUNTS.active, ada)).toThrow(new MergeOfBotAndPerson());
    expect(merge(ada, { ...ada, id: 'bob' })).toHaveLength(2);
  });
});
