import { beforeAll, describe, expect, it } from '@jest/globals';
import { setTimeout as sleep } from 'node:timers/promises';
import { verified } from '../support/admin.js';
import { eventually } from '../support/eventually.js';
import { refusal, startService } from '../support/service.js';

let service;
let lobbies = 0;

beforeAll(async () => {
  service = await startService();
});

/** Terms on which nobody has asked yet. */
const newTerms = (waitSeconds) => ({ clock: { initialSeconds: 600 + ++lobbies }, waitSeconds });
const players = (count) => Promise.all(Array.from({ length: count }, () => service.register()));
const statusOf = async ({ id }) => (await service.anyone.game(id)).status;

describe('a quick match with waitSeconds', () => {
  it('lapses unless it is asked for again, with a new key, with the same, or without waitSeconds', async () => {
    const [ola, jan] = await players(2);
    const [left, newKeys, lasting] = [newTerms(5), newTerms(5), newTerms(5)];
    const sameKey = { ...newTerms(5), idempotencyKey: 'seek' };
    const kept = [];
    for (const terms of [newKeys, sameKey, lasting]) kept.push(await ola.quickMatch(terms));
    await ola.quickMatch({ ...lasting, waitSeconds: undefined });
    const abandoned = await ola.quickMatch(left);

    await eventually(async () => {
      await sleep(500);
      await Promise.all([ola.quickMatch(newKeys), ola.quickMatch(sameKey)]);
      expect(await statusOf(abandoned)).toBe('cancelled');
    });

    const { createdAt, finishedAt } = await ola.game(abandoned.id);
    expect(Date.parse(finishedAt) - Date.parse(createdAt)).toBeGreaterThanOrEqual(5000);
    expect(await Promise.all(kept.map(statusOf))).toEqual(['waiting', 'waiting', 'waiting']);
    expect((await jan.quickMatch({ ...left, waitSeconds: 300 })).status).toBe('waiting');
    for (const { id } of kept) await ola.cancelGame(id);
  });

  it('is renewed with no append', async () => {
    const [[ola], terms] = [await players(1), newTerms(300)];
    const { id } = await ola.quickMatch(terms);
    const head = await service.admin.head();

    expect(await ola.quickMatch(terms)).toMatchObject({ id, status: 'waiting', events: [] });
    expect(await service.admin.head()).toEqual(head);
  });

  it('opens no second game for a renewal with the first key that comes after the pairing', async () => {
    const [[ola, jan], terms] = [await players(2), newTerms(300)];
    const ask = (waitSeconds) => ola.quickMatch({ ...terms, waitSeconds, idempotencyKey: 'seek' });
    const first = await ask(300);
    await jan.quickMatch(terms);

    expect(await ask(300)).toEqual(first);
    expect((await ola.games({ player: ola.id })).items).toMatchObject([{ status: 'playing' }]);
    expect(await refusal(ask(200))).toBe('422 idempotency-key-reused');
  });

  it.each([
    [
      'another asks for one of their games',
      (ola, jan, terms) => ola.quickMatch(terms).then(() => jan.quickMatch(terms)),
    ],
    [
      'they find somebody waiting',
      (ola, jan, terms) => jan.quickMatch(terms).then(() => ola.quickMatch(terms)),
    ],
    [
      'another joins from the list',
      async (ola, jan, terms) => jan.joinGame((await ola.quickMatch(terms)).id),
    ],
  ])('lapses when its owner is paired because %s, and one without does not', async (_, pair) => {
    const [ola, jan] = await players(2);
    const others = [await ola.quickMatch(newTerms(300)), await ola.quickMatch(newTerms())];

    const paired = await pair(ola, jan, newTerms(300));

    expect(await Promise.all([paired, ...others].map(statusOf))).toEqual(['playing', 'cancelled', 'waiting']);
  });

  it('puts its owner in one game at most, though all their terms are asked for at once', async () => {
    for (let round = 0; round < 5; round++) {
      const [ola, ...rivals] = await players(4);
      const terms = rivals.map(() => newTerms(300));
      for (const each of terms) await ola.quickMatch(each);

      await Promise.all(rivals.map((rival, index) => rival.quickMatch(terms[index])));

      expect((await ola.games({ player: ola.id, status: 'playing' })).items).toHaveLength(1);
    }
  });

  it('does not lapse over a retry of an earlier pairing', async () => {
    const [[ola, jan, eva], terms] = [await players(3), newTerms(300)];
    await jan.quickMatch(terms);
    const pair = () => ola.quickMatch({ ...terms, idempotencyKey: 'pair' });
    const paired = await pair();
    const later = [await ola.quickMatch(newTerms(300)), await eva.quickMatch(terms)];

    expect(await pair()).toEqual(paired);
    expect(await Promise.all(later.map(statusOf))).toEqual(['waiting', 'waiting']);
  });

  it('does not lapse over a retry of an earlier join', async () => {
    const [ola, jan] = await players(2);
    const { id } = await jan.createGame();
    const join = () => ola.joinGame(id, { idempotencyKey: 'join' });
    const joined = await join();
    const later = [await ola.quickMatch(newTerms(300)), await jan.quickMatch(newTerms(300))];

    expect(await join()).toEqual(joined);
    expect(await Promise.all(later.map(statusOf))).toEqual(['waiting', 'waiting']);
  });

  it.each([4, 301, 5.5])('is refused for %d', async (waitSeconds) => {
    expect(await refusal((await service.register()).quickMatch({ waitSeconds }))).toBe('400 invalid-request');
  });
});

it('all of it verifies', async () => {
  expect((await verified(service.admin)).findings).toEqual([]);
});
