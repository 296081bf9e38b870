import { describe, expect, it } from '@jest/globals';
import { ADMIN, Suspended } from '#principal';
import { evolve } from './account.js';
import { erasePerson, loadJoined, merge, unmerge } from './merges.js';
import { AccountMerged, MergeIntoItself, PlayerNotFound } from './refusals.js';

const event = (type, playerId, more) => ({ type, data: { playerId, ...more } });
const account = (id, more) => ({
  ...evolve(undefined, { ...event('PlayerRegistered', id), version: 1, at: 'then' }),
  ...more,
});
const [SUSPENDED, ERASED] = [{ status: 'suspended' }, { status: 'erased' }];

describe('a merge', () => {
  it.each([
    [{}, {}],
    [{}, SUSPENDED],
    [SUSPENDED, SUSPENDED],
  ])('of %j into %j is written in both streams', (old, kept) => {
    expect(merge(account('old', old), account('kept', kept))).toEqual([
      event('PlayerMerged', 'old', { into: 'kept' }),
      event('MergeReceived', 'kept', { from: 'old' }),
    ]);
  });

  it('is made once', () => {
    expect(merge(account('old', { mergedInto: 'kept' }), account('kept'))).toEqual([]);
  });

  it.each([
    [{}, { id: 'old' }, new MergeIntoItself()],
    [ERASED, {}, new PlayerNotFound()],
    [{}, ERASED, new PlayerNotFound('The account to merge into has been erased.')],
    [{ mergedInto: 'third' }, {}, new AccountMerged('old')],
    [{}, { mergedInto: 'old' }, new AccountMerged('kept')],
    [
      SUSPENDED,
      {},
      new Suspended(
        'This account is suspended, and the other is not. Suspend the other too, or reinstate this one.',
      ),
    ],
  ])('of %j into %j is refused', (old, kept, refusal) => {
    expect(() => merge(account('old', old), account('kept', kept))).toThrow(refusal);
  });

  it('is undone in both streams, once, and not after an erasure', () => {
    expect(unmerge(account('old', { mergedInto: 'kept' }))).toEqual([
      event('PlayerUnmerged', 'old'),
      event('MergeUndone', 'kept', { from: 'old' }),
    ]);
    expect(unmerge(account('old'))).toEqual([]);
    expect(() => unmerge(account('old', { mergedInto: 'kept', ...ERASED }))).toThrow(PlayerNotFound);
  });
});

describe('a person’s accounts', () => {
  const accounts = {
    oldest: account('oldest', { mergedInto: 'old' }),
    old: account('old', { mergedInto: 'kept', mergedFrom: ['oldest'] }),
    spare: account('spare', { mergedInto: 'kept' }),
    kept: account('kept', { mergedFrom: ['old', 'spare'] }),
    stranger: account('stranger'),
  };
  const others = (id) => (other) => (other === id ? undefined : accounts[other]);

  it.each([
    ['kept', ['kept', 'old', 'spare', 'oldest']],
    ['oldest', ['oldest', 'old', 'kept', 'spare']],
    ['stranger', ['stranger']],
  ])('are all erased with %s, which comes first', (id, erased) => {
    expect(erasePerson(accounts[id], ADMIN, others(id))).toEqual(
      erased.map((one) => event('PlayerErased', one)),
    );
  });

  it('are erased once', () => {
    expect(erasePerson({ ...accounts.kept, ...ERASED }, ADMIN, others('kept'))).toEqual([]);
  });

  it('are loaded from any of them, beside an id that nobody has', async () => {
    const loaded = await loadJoined(['oldest', 'nobody'], (id) => Promise.resolve({ state: accounts[id] }));

    expect([...loaded].map(([id, { state }]) => [id, state?.id])).toEqual([
      ['oldest', 'oldest'],
      ['nobody', undefined],
      ['old', 'old'],
      ['kept', 'kept'],
      ['spare', 'spare'],
    ]);
  });
});
