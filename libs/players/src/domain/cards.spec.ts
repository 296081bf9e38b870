import { describe, expect, it } from '@jest/globals';
import { ADMIN, asPlayer, SYSTEM } from '#principal';
import { evolve } from './account.js';
import { endCard, endLink, issueCard } from './cards.js';
import { decideAgain } from './decide-again.js';
import { erase, replaceToken } from './decisions.js';
import { addToken, endToken, link, MAX_TOKENS, unlink } from './devices.js';
import { isFromOrganiser } from './provenance.js';
import { CardNotKnown, LinkUsed, PlayerNotFound, SharedDevice } from './refusals.js';

const OLA = asPlayer('ola');
const withToken = (tokenId) => ({ ...OLA, accountVersion: 99, tokenId });

const event = (type, data) => ({ type, data: { playerId: 'ola', ...data } });
const [card, linkEnded, replaced] = ['CardIssued', 'LinkEnded', 'TokenReplaced'].map((type) => event(type));
const added = (via, shared = false) => event('TokenAdded', { via, shared });
const ended = (tokenId) => event('TokenEnded', { tokenId });
const numbered = (events) =>
  events.map((each, index) => ({ actor: 'ola', ...each, version: index + 1, at: 'then' }));
const after = (...events) => numbered([event('PlayerRegistered'), ...events]).reduce(evolve, undefined);
const by = (via, version, shared = false) => ({ via, version, shared });

describe('a card', () => {
  it('signs in by its code again and again, also once every token has ended', () => {
    const account = after(card, added('code'), ended(3), ended(1));
    expect(addToken(account, by('code', 2))).toEqual([added('code')]);
  });

  it('signs in by its link once, which leaves the code', () => {
    const first = addToken(after(card), by('link', 2, true));

    expect(first).toEqual([added('link', true), linkEnded]);
    expect(() => addToken(after(card, ...first), by('link', 2))).toThrow(LinkUsed);
    expect(addToken(after(card, ...first), by('code', 2))).toEqual([added('code')]);
  });

  it.each([card, replaced, event('CardEnded'), event('PlayerErased')])('is ended by $type', (later) => {
    for (const via of ['code', 'link'])
      expect(() => addToken(after(card, later), by(via, 2))).toThrow(CardNotKnown);
  });

  it('is issued without signing a device out, and not to an erased player', () => {
    expect(issueCard(after(card, added('code')), ADMIN)).toEqual([card]);
    expect(() => issueCard(after(event('PlayerErased')), ADMIN)).toThrow(PlayerNotFound);
  });

  it('can be ended, whole or its link, once', () => {
    expect([endCard(after(card), ADMIN), endLink(after(card), ADMIN)]).toEqual([
      [event('CardEnded')],
      [linkEnded],
    ]);
    expect([endCard(after(), ADMIN), endLink(after(card, linkEnded), ADMIN)]).toEqual([[], []]);
    expect(endLink(after(), ADMIN)).toEqual([]);
  });
});

describe('a shared token', () => {
  const account = after(card, added('code', true), added('code'));

  it('ends itself, and neither another device nor the link to the provider', () => {
    const linked = after(card, added('code', true), event('IdentityLinked'));

    expect(endToken(linked, withToken(3), 3)).toEqual([ended(3)]);
    expect(() => endToken(linked, withToken(3), 1)).toThrow(SharedDevice);
    expect(() => unlink(linked, withToken(3))).toThrow(SharedDevice);
  });

  it.each([issueCard, replaceToken, erase])('may not %p, and another token of the player may', (decide) => {
    expect(() => decide(account, withToken(3))).toThrow(SharedDevice);
    expect(decide(account, withToken(4))).toHaveLength(1);
  });

  it('is told that it may not make a code', () => {
    expect(() => issueCard(account, withToken(3))).toThrow('make a code');
  });

  it('is the first to go at the limit', () => {
    const own = Array(MAX_TOKENS - 3).fill(added('code'));
    const full = after(card, ...own, added('code', true), added('code', true));

    expect(addToken(full, by('code', 2))).toEqual([added('code'), ended(MAX_TOKENS)]);
  });

  it('is the only kind that the system ends', () => {
    expect(decideAgain('ola', account, ended(3), SYSTEM)).toEqual([ended(3)]);
    expect(decideAgain('ola', account, ended(4), SYSTEM)).toEqual([]);
  });
});

it.each([
  [issueCard, 'CardIssued'],
  [replaceToken, 'TokenReplaced'],
  [link, 'IdentityLinked'],
])('%p records the added token that asked, and is decided again alike', (decide, type) => {
  const account = after(card, added('code'));
  const stored = event(type, { byToken: 3 });

  expect(decide(account, withToken(3))).toEqual([stored]);
  expect(decideAgain('ola', account, stored, OLA)).toEqual([stored]);
});

describe('the last token of a history', () => {
  const admin = (each) => ({ ...each, actor: 'admin:desk' });
  const [own, enrolled] = [event('PlayerRegistered'), admin(event('PlayerRegistered'))];
  const through = (type, byToken) => event(type, { byToken });
  const linked = event('IdentityLinked');

  it.each([
    ['they registered', false, [own]],
    ['they replaced', false, [own, replaced]],
    ['their own code', false, [own, card, added('code')]],
    ['their own, replaced beside an organiser’s card', false, [own, admin(card), added('code'), replaced]],
    [
      'their own code, made beside an organiser’s',
      false,
      [own, admin(card), added('code'), card, added('link')],
    ],
    ['their own link to the provider', false, [own, linked, admin(card), added('provider')]],
    ['enrolling', true, [enrolled]],
    ['enrolling, replaced', true, [enrolled, replaced]],
    ['an organiser’s card, after a link of their own', true, [own, admin(card), linked, added('code')]],
    ['a reissue', true, [own, admin(replaced)]],
    ['a reissue, replaced twice', true, [own, admin(replaced), replaced, replaced]],
    ['a code made with a reissue', true, [own, admin(replaced), card, added('code')]],
    ['a provider linked with a reissue', true, [own, admin(replaced), linked, added('provider')]],
    ['an organiser’s card', true, [own, admin(card), added('link')]],
    [
      'a token that replaced one from a card',
      true,
      [own, admin(card), added('code'), through('TokenReplaced', 3)],
    ],
    [
      'a code made through a card',
      true,
      [own, admin(card), added('code'), through('CardIssued', 3), added('code')],
    ],
    [
      'a provider linked through a card',
      true,
      [own, admin(card), added('code'), through('IdentityLinked', 3), added('provider')],
    ],
  ])('that comes of %s is an organiser’s: %s', (_, expected, history) => {
    expect(isFromOrganiser(numbered(history), history.length)).toBe(expected);
  });
});
