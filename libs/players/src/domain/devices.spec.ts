import { describe, expect, it } from '@jest/globals';
import { ADMIN, asPlayer, Suspended } from '#principal';
import { evolve } from './account.js';
import { decideAgain } from './decide-again.js';
import { rename, replaceToken } from './decisions.js';
import { addToken, endToken, link, MAX_TOKENS, unlink } from './devices.js';
import { AlreadyLinked, NotLinked, PlayerNotFound, TokenNotFound, TokenRevoked } from './refusals.js';

const OLA = asPlayer('ola');

const event = (type, data) => ({ type, data: { playerId: 'ola', ...data } });
const [linked, unlinked] = [event('IdentityLinked'), event('IdentityUnlinked')];
const added = event('TokenAdded', { via: 'provider', shared: false });
const BY_PROVIDER = { via: 'provider', version: 2, shared: false };
const ended = (tokenId) => event('TokenEnded', { tokenId });
const after = (...events) =>
  [event('PlayerRegistered'), ...events]
    .map((each, index) => ({ ...each, version: index + 1, at: `time ${index + 1}` }))
    .reduce(evolve, undefined);

it.each([
  [[linked, added, added], 1, [3, 4], 2],
  [[linked, added, added, ended(3)], 1, [4], 2],
  [[linked, added, ended(1)], null, [3], 2],
  [[linked, added, unlinked], 1, [3], null],
  [[linked, added, event('TokenReplaced')], 4, [], 2],
  [[linked, added, event('PlayerErased')], null, [], null],
])('after %j has the main token %j, the added ones %j, and the link %j', (events, ...expected) => {
  const { mainToken, addedTokens, linkVersion } = after(...events);

  expect([mainToken, addedTokens, linkVersion]).toEqual(expected);
});

describe('linking', () => {
  it('is done once, and can be undone once', () => {
    expect(link(after(), OLA)).toEqual([linked]);
    expect(() => link(after(linked), OLA)).toThrow(AlreadyLinked);
    expect(unlink(after(linked), OLA)).toEqual([unlinked]);
    expect(unlink(after(linked, unlinked), OLA)).toEqual([]);
  });

  it('cannot be undone by a suspended player, who would then sign in as somebody new', () => {
    const suspended = after(linked, event('PlayerSuspended'));

    expect(() => unlink(suspended, OLA)).toThrow(Suspended);
    expect(unlink(suspended, ADMIN)).toEqual([unlinked]);
  });

  it('is undone when an admin replaces the token, and not when the player does', () => {
    expect(replaceToken(after(linked), ADMIN)).toEqual([unlinked, event('TokenReplaced')]);
    expect(replaceToken(after(linked), OLA)).toEqual([event('TokenReplaced')]);
  });

  it('is not open to a suspended player, whose token may be in other hands', () => {
    expect(() => link(after(event('PlayerSuspended')), OLA)).toThrow(Suspended);
  });

  it.each([link, unlink])('%p needs a player who is not erased', (decide) => {
    expect(() => decide(after(event('PlayerErased')), OLA)).toThrow(PlayerNotFound);
  });
});

describe('signing in', () => {
  it('adds a token, and ends none', () => {
    expect(addToken(after(linked, added), BY_PROVIDER)).toEqual([added]);
  });

  it.each([[[]], [[linked, unlinked]], [[linked, unlinked, linked]]])(
    'needs the link by which the player was found, and not %j',
    (events) => {
      expect(() => addToken(after(...events), BY_PROVIDER)).toThrow(NotLinked);
    },
  );

  it('ends the oldest added token once there are too many', () => {
    const withTokens = (count) => after(linked, ...Array(count - 1).fill(added));

    expect(addToken(withTokens(MAX_TOKENS - 1), BY_PROVIDER)).toEqual([added]);
    expect(addToken(withTokens(MAX_TOKENS), BY_PROVIDER)).toEqual([added, ended(3)]);
  });
});

describe('ending a token', () => {
  it.each([1, 3])('ends token %d', (id) => {
    expect(endToken(after(linked, added), OLA, id)).toEqual([ended(id)]);
  });

  it.each([2, 3, 9])('refuses %d, which is none', (id) => {
    expect(() => endToken(after(linked, added, ended(3)), OLA, id)).toThrow(TokenNotFound);
  });
});

it.each([rename, link, unlink, (account, by) => endToken(account, by, 4)])(
  '%p refuses an owner whose token has ended since they proved who they are',
  (decide) => {
    const account = after(linked, added, added, ended(1), ended(3));

    expect(() => decide(account, { ...OLA, accountVersion: 4 })).toThrow(TokenRevoked);
    expect(() => decide(account, { ...OLA, accountVersion: 4, tokenId: 3 })).toThrow(TokenRevoked);
    expect(() => decide(account, { ...OLA, accountVersion: 4, tokenId: 4 })).not.toThrow(TokenRevoked);
  },
);

it.each([
  [[], linked, OLA, [linked]],
  [[], linked, ADMIN, []],
  [[linked], unlinked, OLA, [unlinked]],
  [[linked], unlinked, ADMIN, [unlinked]],
  [[linked], added, OLA, [added]],
  [[linked], added, ADMIN, []],
  [[linked, added], ended(3), OLA, [ended(3)]],
  [[linked, added], ended(3), ADMIN, [ended(3)]],
  [[linked, added], ended(3), { kind: 'system' }, []],
])('after %j, %j by %j is decided again as %j', (history, stored, by, decided) => {
  expect(decideAgain('ola', after(...history), stored, by)).toEqual(decided);
});
