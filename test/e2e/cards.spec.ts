import { beforeAll, describe, expect, it } from '@jest/globals';
import { newCard, newToken } from '#client';
import { verified } from '../support/admin.js';
import { eventually } from '../support/eventually.js';
import { range } from '../support/event-store.js';
import { ADMIN_TOKEN, refusal, startService } from '../support/service.js';

const FIREFOX = 'Mozilla/5.0 (Windows NT 10.0; Win64; x64; rv:140.0) Gecko/20100101 Firefox/140.0';
const SHARED = { shared: true };

let service, anyone, organiser;
let enrolled = 0;

beforeAll(async () => {
  service = await startService();
  ({ anyone } = service);
  organiser = anyone.asAdmin((await service.admin.createKey('Desk', 'organiser')).token);
});

const enrol = () => organiser.createPlayer(`Pupil ${++enrolled}`);
const as = ({ token }) => anyone.withToken(token);
const byCode = async (code, options) => as(await anyone.signInWithCode(code, undefined, options));
const signOut = async (client) =>
  client.endToken((await client.tokens()).items.find(({ current }) => current).id);

describe('a code', () => {
  it('gives each device a token of its own, however it is typed, and outlasts a sign-out', async () => {
    const { id, code } = await enrol();
    const phone = await byCode(
      ` ${code.toLowerCase().replaceAll('-', ' ').replaceAll('0', 'o').replaceAll('1', 'l')}\n`,
    );
    const school = await byCode(code.replaceAll('-', '–'), SHARED);

    await signOut(school);

    expect(code).toMatch(/^[0-9A-Z]{5}(-[0-9A-Z]{5}){2}$/);
    expect(await refusal(school.me())).toBe('401 unauthenticated');
    expect([(await phone.me()).id, (await (await byCode(code)).me()).id]).toEqual([id, id]);
  });

  it('is replaced by its player or an organiser, with the link, and no device is signed out', async () => {
    const first = await enrol();
    const second = await as(first).replaceCode();
    const {
      items: [third],
    } = await organiser.issueCards([first.id]);

    for (const { code, linkSecret } of [first, second])
      expect(
        await Promise.all([anyone.signInWithCode(code), anyone.signInWithLink(linkSecret)].map(refusal)),
      ).toEqual(Array(2).fill('401 unauthenticated'));
    expect(await anyone.signInWithCode(third.code)).toMatchObject({ id: first.id, name: third.name });
    expect((await as(first).me()).id).toBe(first.id);
  });

  it('is replaced for each player of a class, also while their accounts change', async () => {
    const { items: pupils } = await organiser.enrol(range(1, 23).map(() => `Pupil ${++enrolled}`));

    const [{ items: cards }] = await Promise.all([
      organiser.issueCards(pupils.map(({ id }) => id)),
      ...pupils.map(({ id, name }) => service.admin.renamePlayer(id, `${name} b`)),
    ]);

    for (const [index, { id, code }] of pupils.entries()) {
      expect((await anyone.signInWithCode(cards[index].code)).id).toBe(id);
      expect((await anyone.signInWithLink(cards[index].linkSecret)).id).toBe(id);
      expect(cards[index].code).not.toBe(code);
    }
    expect(await refusal(anyone.signInWithCode(pupils.at(-1).code))).toBe('401 unauthenticated');
  });

  it('ends when either route replaces the tokens, and an organiser gets a new one', async () => {
    const [ola, jan] = [await enrol(), await enrol()];
    await as(ola).replaceToken();
    const reissued = await organiser.replaceToken(jan.id);

    for (const { code } of [ola, jan])
      expect(await refusal(anyone.signInWithCode(code))).toBe('401 unauthenticated');
    expect((await anyone.signInWithLink(reissued.linkSecret)).id).toBe(jan.id);
  });

  it('is made for nobody if one of the players is unknown, or stands twice', async () => {
    const { id, name, code } = await enrol();

    expect(await refusal(organiser.issueCards([id, 'Nobody']))).toBe('404 player-not-found');
    expect(await refusal(organiser.issueCards([id, name]))).toBe('400 invalid-request');
    expect((await anyone.signInWithCode(code)).id).toBe(id);
  });

  it('can be supplied again with a new link', async () => {
    const [ola, { code }] = [await service.register(), newCard()];
    for (let attempt = 0; attempt < 2; attempt++)
      expect((await service.request('POST /v1/me/code', { as: ola, body: { code } })).body).toMatchObject({
        code,
      });
    expect((await anyone.signInWithCode(code)).id).toBe(ola.id);
  });

  it('cannot be supplied if it is another player’s', async () => {
    const { id, code } = await enrol();
    const card = { ...newCard(), code };
    const attempts = [
      anyone.register('Thief', undefined, undefined, card),
      (await service.register()).replaceCode(card),
      organiser.enrol(['Thief 2'], undefined, [card]),
    ];

    expect(await Promise.all(attempts.map(refusal))).toEqual(Array(3).fill('400 invalid-request'));
    expect((await anyone.signInWithCode(code)).id).toBe(id);
  });
});

describe('a link', () => {
  it('works for one of those who open it together, and again only for that token', async () => {
    const { linkSecret } = await enrol();
    const tokens = range(1, 5).map(() => newToken());
    const open = (token) => refusal(anyone.signInWithLink(linkSecret, token));

    const first = await Promise.all(tokens.map(open));

    expect(first.toSorted()).toEqual([...Array(4).fill('401 unauthenticated'), 'accepted']);
    expect(await Promise.all(tokens.map(open))).toEqual(first);
    const token = tokens[first.indexOf('accepted')];
    await signOut(as({ token }));
    expect(await open(token)).toBe('401 unauthenticated');
  });

  it('is not brought back by a repeat of the request that made it', async () => {
    const [ola, card] = [await service.register(), newCard()];
    await ola.replaceCode(card);
    await anyone.signInWithLink(card.linkSecret);

    expect(await ola.replaceCode(card)).toEqual(card);
    expect(await refusal(anyone.signInWithLink(card.linkSecret))).toBe('401 unauthenticated');
  });
});

it('a repeat after a lost reply gets the same card, or none once that is replaced', async () => {
  const { id } = await enrol();
  const tokens = range(1, 5).map(() => newToken());
  const [supplied, own] = [newCard(), newCard()];
  const requests = [
    () => organiser.createPlayer('Once', tokens[0]),
    async () => (await organiser.enrol(['Twice'], [tokens[1]])).items[0],
    async () => (await organiser.enrol(['Thrice'], [tokens[2]], [supplied])).items[0],
    async () => ({ id, ...(await organiser.replaceToken(id, tokens[3])) }),
    () => anyone.register('At school', tokens[4], undefined, { ...SHARED, ...own }),
  ];

  for (const send of requests) {
    const first = await send();
    expect(await send()).toEqual(first);
    expect((await anyone.signInWithCode(first.code)).id).toBe(first.id);
    await organiser.issueCards([first.id]);
    expect(await send()).not.toHaveProperty('code');
  }
});

describe('a shared token', () => {
  it('plays, and cannot make a code, replace tokens or erase', async () => {
    const newcomer = await anyone.register('Guest', undefined, undefined, SHARED);
    const guest = as(newcomer);

    expect(
      await Promise.all(
        [guest.createGame(), guest.replaceCode(), guest.replaceToken(), guest.erase()].map(refusal),
      ),
    ).toEqual(['accepted', ...Array(3).fill('403 forbidden')]);
    expect((await guest.tokens()).items).toMatchObject([{ shared: true, current: true }]);
    expect(await refusal((await byCode(newcomer.code)).erase())).toBe('accepted');
  });

  it('lapses when it is idle, and each use puts that off', async () => {
    const first = await startService();
    const { code } = await first.admin.createPlayer('Ola');
    const [idle, busy, own] = await Promise.all(
      [SHARED, SHARED, {}].map((options) => first.anyone.signInWithCode(code, undefined, options)),
    );
    const later = (last, minutes) =>
      last.restart(({ database }) =>
        database.query(`UPDATE devices SET lapses_at = lapses_at - interval '${minutes} minutes'`),
      );

    const second = await later(first, 29);
    await second.anyone.withToken(busy.token).me();
    const third = await later(second, 2);

    const outcomes = [idle, busy, own].map(({ token }) => refusal(third.anyone.withToken(token).me()));
    expect(await Promise.all(outcomes)).toEqual(['401 unauthenticated', 'accepted', 'accepted']);
    await eventually(async () =>
      expect((await third.admin.auditPlayer('Ola')).items.at(-1)).toMatchObject({
        type: 'TokenEnded',
        actor: 'system',
      }),
    );
    expect((await verified(third.admin)).findings).toEqual([]);
  });
});

it('nothing that an organiser issued erases a player, and their own token still does', async () => {
  const [victim, other] = [await service.register(), await service.register()];
  const reissued = as(await organiser.replaceToken(other.id));
  const {
    items: [card],
  } = await organiser.issueCards([victim.id]);
  const fromCard = await byCode(card.code);
  const fromItsCode = await byCode((await fromCard.replaceCode()).code);

  for (const client of [reissued, fromCard, fromItsCode, as(await enrol())]) {
    expect(await refusal(client.erase())).toBe('403 forbidden');
    expect((await client.tokens()).mayErase).toBe(false);
  }
  expect(await refusal(as(await reissued.replaceToken()).erase())).toBe('403 forbidden');
  expect(await refusal(victim.erase())).toBe('accepted');
});

it('devices are told apart by their browser, and by how they signed in', async () => {
  const { token, code } = await enrol();
  await service.request('POST /v1/sign-in/code', {
    body: { code, ...SHARED },
    headers: { 'user-agent': FIREFOX },
  });

  expect((await as({ token }).tokens()).items).toMatchObject([
    { issuedBy: 'admin', via: null, device: null, shared: false },
    { issuedBy: 'sign-in', via: 'code', device: 'Firefox on Windows', shared: true },
  ]);
});

it('an export holds no code and no link’s secret, and the log verifies', async () => {
  const { code, linkSecret } = await enrol();
  await anyone.signInWithLink(linkSecret);

  const { body } = await service.request('GET /v1/admin/export', { as: { token: ADMIN_TOKEN } });

  expect(body).toMatch(/"card [0-9a-f]{64} [0-9a-f]{64}"/);
  for (const secret of [code, code.replaceAll('-', ''), linkSecret]) expect(body).not.toContain(secret);
  expect((await verified(service.admin)).findings).toEqual([]);
});

it('a class of 30 that mistypes gets in, and a guesser is stopped, even with a right guess', async () => {
  const club = await startService({ FOURFOLD_RATE_LIMIT: 'on' });
  const { items: pupils } = await club.admin.enrol(range(1, 30).map((number) => `Pupil ${number}`));
  const guess = () => refusal(club.anyone.signInWithCode(newCard().code));

  await Promise.all(
    pupils.map(async ({ id, code }) => {
      for (let slip = 0; slip < 5; slip++) expect(await guess()).toBe('401 unauthenticated');
      expect((await club.anyone.signInWithCode(code)).id).toBe(id);
    }),
  );
  const guesses = await Promise.all(range(1, 100).map(guess));

  expect(guesses.filter((outcome) => outcome === '401 unauthenticated')).toHaveLength(50);
  expect(await club.request('POST /v1/sign-in/code', { body: { code: pupils[0].code } })).toMatchObject({
    status: 429,
    headers: { 'retry-after': expect.stringMatching(/^\d+$/) },
  });
});
