import { describe, expect, it } from '@jest/globals';
import { exported, importedFrom, rebuilt, verified } from '../support/admin.js';
import { likeDiscord, likeSlack } from '../support/chats.js';
import { cleanUpAfterEachTest } from '../support/cleanup.js';
import { eventually } from '../support/eventually.js';
import { startReceiver } from '../support/receiver.js';
import {
  ADMIN_TOKEN,
  allPages,
  FIRST_WINS,
  refusal,
  startService,
  withoutEvents,
} from '../support/service.js';

cleanUpAfterEachTest();

const ALLOWED = { FOURFOLD_WEBHOOK_PRIVATE: 'on' };
const NEVER = new Promise(() => undefined);

async function startClub(environment = ALLOWED) {
  const service = await startService(environment);
  const players = [await service.register('Ola'), await service.register('Jan')];
  return { ...service, players, win: () => service.play(...players, FIRST_WINS) };
}

/** Resolves with the only webhook, once it has these fields. */
const untilItHas = (admin, fields) =>
  eventually(async () => {
    const [webhook] = (await admin.webhooks()).items;
    expect(webhook).toMatchObject(fields);
    return webhook;
  });

describe('a webhook', () => {
  it('gets results and voids from its creation on, signed, each with the game as of then', async () => {
    const [{ admin, win }, receiver] = [await startClub(), await startReceiver()];
    await win();
    const { secret, ...webhook } = await admin.createWebhook({ url: receiver.url });

    const won = await win();
    const voided = await admin.voidGame(won.id, 'mistake', { note: 'Only for the audit' });

    await receiver.hasHad('GameWon', 'GameVoided');
    const messageOf = (changed, position) => {
      const { type, at, version, data, message } = changed.events.at(-1);
      const game = withoutEvents(changed);
      return {
        type,
        timestamp: at,
        data: { position, stream: `game-${won.id}`, version, data, message, game },
      };
    };
    expect(receiver.verified(secret)).toEqual([messageOf(won, 23), messageOf(voided, 24)]);
    expect(() => receiver.verified(`whsec_${btoa('another secret, of 32 characters')}`)).toThrow();
    expect(await untilItHas(admin, { position: 24 })).toEqual({
      ...webhook,
      position: 24,
      lag: 0,
      state: 'active',
      lastError: null,
      retryAt: null,
    });
  });

  it('tells of a tournament’s progress in sentences', async () => {
    const [{ admin, players }, receiver] = [await startClub(), await startReceiver()];
    await admin.createWebhook({ url: receiver.url });

    const { id } = await admin.createTournament({ name: 'Cup', format: 'knockout', venue: 'board' });
    await admin.enter(
      id,
      players.map(({ name }) => name),
    );
    await admin.startTournament(id);
    await admin.setResult(id, 1, { score: [1, 0] });

    await receiver.hasHad('TournamentStarted', 'RoundPaired', 'ResultSet', 'TournamentFinished');
    expect(receiver.calls.map(({ message }) => message.data.message)).toEqual([
      'Cup has started, with 2 players.',
      'Round 1 of Cup is paired.',
      'Result set: Ola 1, Jan 0, in round 1 of Cup.',
      'Cup is finished.',
    ]);
  });

  it('can begin in the past, with types of its own', async () => {
    const [{ admin, win }, receiver] = [await startClub(), await startReceiver()];
    for (let game = 0; game < 10; game++) await win();

    const { types } = await admin.createWebhook({
      url: receiver.url,
      types: [' discdropped', 'PlayerRegistered'],
      after: 1,
    });

    await receiver.hasHad('PlayerRegistered', ...Array(70).fill('DiscDropped'));
    const [registered, ...moves] = receiver.calls.map(({ message }) => message.data);
    expect(types).toEqual(['DiscDropped', 'PlayerRegistered']);
    expect(registered).toEqual({
      position: 2,
      stream: `player-${registered.data.playerId}`,
      version: 1,
      data: { playerId: expect.any(String) },
      message: 'Player registered.',
    });
    expect(moves.map(({ game }) => game.moves)).toEqual(
      moves.map((_, index) => FIRST_WINS.slice(0, (index % 7) + 1)),
    );
  });

  it('gets a failed message again by itself, with the same id, before any later one', async () => {
    const [{ admin, win }, receiver] = [await startClub(), await startReceiver(() => [500])];
    const { secret } = await admin.createWebhook({ url: receiver.url });
    await admin.voidGame((await win()).id, 'mistake');

    await untilItHas(admin, {
      state: 'retrying',
      position: 12,
      lag: 2,
      lastError: 'Event 13 was not delivered: it answered 500.',
      retryAt: expect.any(String),
    });
    receiver.answer = () => [200];

    await receiver.hasHad('GameWon', 'GameWon', 'GameVoided');
    const [first, again, next] = receiver.calls.map(({ headers }) => headers['webhook-id']);
    expect([again === first, next === first]).toEqual([true, false]);
    expect(receiver.verified(secret)).toHaveLength(3);
    await untilItHas(admin, { state: 'active', lag: 0, lastError: null, retryAt: null });
  });

  it('is disabled by a 410, and goes on where it stood when it is resumed', async () => {
    const [{ admin, win, request }, receiver] = [await startClub(), await startReceiver(() => [410])];
    const { id } = await admin.createWebhook({ url: receiver.url });
    await win();

    const disabled = await untilItHas(admin, {
      state: 'disabled',
      lastError: 'Event 13 was not delivered: it answered 410.',
      retryAt: null,
    });
    expect((await request('GET /metrics')).body).toContain('fourfold_webhooks{state="disabled"} 1');
    await win();
    receiver.answer = () => [200];

    expect(await admin.resumeWebhook(id)).toEqual({ ...disabled, state: 'active', lag: expect.any(Number) });
    await receiver.hasHad('GameWon', 'GameWon', 'GameWon');
    expect(receiver.calls.map(({ message }) => message.data.position)).toEqual([13, 13, 23]);
  });

  it('gets what precedes an event that this release cannot read, and fails on that one by name', async () => {
    const [service, receiver] = [await startClub(), await startReceiver()];
    await service.win();
    await service.win();
    const { admin } = await service.restart(async ({ database }) => {
      await database.query('ALTER TABLE events DISABLE TRIGGER append_only');
      await database.query('UPDATE events SET schema_version = 9 WHERE position = 22');
    });

    await admin.createWebhook({ url: receiver.url, after: 0 });

    await untilItHas(admin, {
      state: 'retrying',
      position: 21,
      lastError:
        'Event 22 was not delivered: GameWon has schema version 9, which only a newer Fourfold can read.',
    });
    expect(receiver.calls.map(({ message }) => [message.data.position, message.data.game.status])).toEqual([
      [12, 'finished'],
    ]);
  });

  it('follows no redirect, and waits as long as Retry-After asks', async () => {
    const [{ admin, win }, elsewhere] = [await startClub(), await startReceiver()];
    const receiver = await startReceiver(() => [307, { location: elsewhere.url, 'retry-after': '7200' }]);
    await admin.createWebhook({ url: receiver.url });
    await win();

    const { retryAt } = await untilItHas(admin, {
      lastError: 'Event 13 was not delivered: it answered 307, and redirects are not followed.',
    });
    expect(Math.round((Date.parse(retryAt) - Date.now()) / 3_600_000)).toBe(2);
    expect(elsewhere.calls).toEqual([]);
  });

  it('is not held up by another that hangs, which is sent again after a restart', async () => {
    const [service, hanging, receiver] = [
      await startClub(),
      await startReceiver(() => NEVER),
      await startReceiver(),
    ];
    for (const { url } of [hanging, receiver]) await service.admin.createWebhook({ url });

    await service.win();
    await hanging.hasHad('GameWon');
    await service.win();

    await receiver.hasHad('GameWon', 'GameWon');
    expect((await service.admin.webhooks()).items.map(({ lastError }) => lastError)).toEqual([null, null]);
    hanging.answer = () => [200];
    await service.restart();
    await hanging.hasHad('GameWon', 'GameWon', 'GameWon');
  });

  it('says so if the receiver does not speak HTTPS', async () => {
    const [{ admin, win }, { url }] = [await startClub(), await startReceiver()];
    await admin.createWebhook({ url: url.replace('http', 'https') });
    await win();

    await untilItHas(admin, {
      lastError: 'Event 13 was not delivered: no TLS connection could be made, so it may not speak HTTPS.',
    });
  });

  it('gets nothing more once it is deleted', async () => {
    const [{ admin, win }, gone, kept] = [await startClub(), await startReceiver(), await startReceiver()];
    const [{ id }, other] = [
      await admin.createWebhook({ url: gone.url }),
      await admin.createWebhook({ url: kept.url }),
    ];

    await admin.deleteWebhook(id);
    await admin.deleteWebhook(id);
    await win();

    await kept.hasHad('GameWon');
    expect(gone.calls).toEqual([]);
    expect((await admin.webhooks()).items.map((webhook) => webhook.id)).toEqual([other.id]);
    expect([await refusal(admin.resumeWebhook(id)), await refusal(admin.deleteWebhook('nonsense'))]).toEqual([
      '404 webhook-not-found',
      '404 webhook-not-found',
    ]);
  });

  it('gets nothing from a rebuild, a verify or an import, and is in no export', async () => {
    const [{ admin, win }, receiver] = [await startClub(), await startReceiver()];
    const { id, secret } = await admin.createWebhook({ url: receiver.url });
    const game = await win();
    await receiver.hasHad('GameWon');

    await rebuilt(admin, 'games');
    expect((await verified(admin)).findings).toEqual([]);
    const copy = await importedFrom(admin, ALLOWED);
    await copy.admin.voidGame(game.id, 'mistake');
    await admin.voidGame(game.id, 'cheating');

    await receiver.hasHad('GameWon', 'GameVoided');
    expect(receiver.calls[1].message.data.data).toEqual({ reason: 'cheating' });
    expect((await copy.admin.webhooks()).items).toEqual([]);
    expect(await refusal(copy.admin.resumeWebhook(id))).toBe('404 webhook-not-found');
    expect((await verified(copy.admin)).findings).toEqual([]);
    const text = (await exported(admin)).join();
    expect([text.includes(secret.slice(6)), text.includes('127.0.0.1')]).toEqual([false, false]);
  });
});

describe('a club’s chat', () => {
  it('takes its own format, after a rate limit too, and says why it refuses the standard one', async () => {
    const { admin, win } = await startClub({ ...ALLOWED, FOURFOLD_PUBLIC_URL: 'https://club.example/four' });
    const [slack, discord] = [await startReceiver(likeSlack), await startReceiver()];
    discord.answer = (call) =>
      discord.calls.length <= 2 ? [429, { 'retry-after': '0.3' }] : likeDiscord(call);
    await admin.createWebhook({ url: slack.url, format: ' Slack' });
    await admin.createWebhook({ url: discord.url, format: 'discord' });
    await admin.createWebhook({ url: (await startReceiver(likeSlack)).url });

    const link = `https://club.example/four/#/games/${(await win()).id}`;

    await eventually(async () =>
      expect((await admin.webhooks()).items).toMatchObject([
        { format: 'standard', lastError: 'Event 15 was not delivered: it answered 400 “no_text”.' },
        { format: 'discord', state: 'active', lag: 0 },
        { format: 'slack', state: 'active', lag: 0 },
      ]),
    );
    const sentence = 'Ola against Jan: Ola (red) wins with 4 in a line.';
    expect(slack.calls.map(({ message }) => message.text)).toEqual([`${sentence} ${link}`]);
    expect(discord.calls.map(({ status }) => status)).toEqual([429, 429, 204]);
    expect(discord.calls[2].message.content).toBe(`${sentence} <${link}>`);
  });
});

describe('a URL’s password', () => {
  it('is sent as Basic authentication, and not shown again though the receiver repeats it', async () => {
    const { admin, win } = await startClub();
    const receiver = await startReceiver(({ headers: { authorization } }) => [
      401,
      {},
      `${authorization}\0\n${Buffer.from(authorization.slice(6), 'base64')}${' no'.repeat(100_000)}`,
    ]);
    const request = { url: receiver.url.replace('//', '//ola:s%40fe%@'), idempotencyKey: 'K' };
    const replies = [await admin.createWebhook(request), await admin.createWebhook(request)];
    await win();

    replies.push(
      await untilItHas(admin, {
        lastError: expect.stringMatching(/it answered 401 “Basic \*{3} ola:\*{3}( no){50,70} ?n?…”\.$/),
      }),
      await admin.resumeWebhook(replies[0].id),
    );
    expect(receiver.calls[0]).toMatchObject({
      path: '/hook',
      headers: { authorization: `Basic ${btoa('ola:s@fe%')}` },
    });
    expect(replies.map(({ url }) => url)).toEqual(Array(4).fill(receiver.url.replace('//', '//ola:***@')));
  });
});

describe('making a webhook', () => {
  it('can be repeated with a key, and gives the same secret', async () => {
    const [{ admin, win }, { url }] = [await startClub(), await startReceiver()];
    const first = await admin.createWebhook({ url, idempotencyKey: 'K' });
    await win();

    expect(await admin.createWebhook({ url, idempotencyKey: 'K' })).toEqual(first);
    expect(await refusal(admin.createWebhook({ url: `${url}2`, idempotencyKey: 'K' }))).toBe(
      '422 idempotency-key-reused',
    );
    expect(await refusal(admin.createWebhook({ url, format: 'slack', idempotencyKey: 'K' }))).toBe(
      '422 idempotency-key-reused',
    );
    expect((await admin.webhooks()).items).toHaveLength(1);
  });

  it('stops at 50', async () => {
    const [{ admin }, { url }] = [await startClub(), await startReceiver()];
    const ids = [];
    while (ids.length < 50) ids.unshift((await admin.createWebhook({ url })).id);

    expect(await refusal(admin.createWebhook({ url }))).toBe('409 too-many-webhooks');
    expect((await allPages((page) => admin.webhooks(page), 20)).flat().map(({ id }) => id)).toEqual(ids);
  });

  it('names what is wrong with a request', async () => {
    const [{ request }, { url }] = [await startClub(), await startReceiver()];
    const detailOf = async (body) =>
      (await request('POST /v1/admin/webhooks', { as: { token: ADMIN_TOKEN }, body })).body.detail;
    const badUrl = 'url must be an http or https URL of up to 2,000 characters.';

    for (const bad of ['bot.example', url.replace('http', 'ftp'), url + 'x'.repeat(2000), 7])
      expect(await detailOf({ url: bad })).toBe(badUrl);
    expect(await detailOf({ url, types: ['GameWin'] })).toMatch(
      /^types has "gamewin", and must have only: BreakEnded, CardEnded, CardIssued, DiscDropped, /,
    );
    expect(await detailOf({ url, format: 'teams' })).toMatch(/^format must be .*standard, slack, discord/);
    expect(await detailOf({ url, types: [] })).toBe('types must be a list of 1 to 50 types of event.');
    expect(await detailOf({ url, after: 3 })).toBe('after is beyond the last event, 2.');
  });
});

describe('a loopback address', () => {
  it('is refused in a new webhook, however it is written', async () => {
    const [{ admin }, { url }] = [await startClub({}), await startReceiver()];

    for (const host of ['127.0.0.1', '2130706433', '0x7f.1', '[::ffff:127.0.0.1]', 'localhost'])
      await expect(admin.createWebhook({ url: url.replace('127.0.0.1', host) })).rejects.toThrow(
        /^url is refused: \S+ is a private or loopback address, which needs FOURFOLD_WEBHOOK_PRIVATE=on\.$/,
      );
  });

  it.each(['127.0.0.1', 'localhost'])('is refused at each connection too: %s', async (host) => {
    const [before, receiver] = [await startClub(), await startReceiver()];
    await before.admin.createWebhook({ url: receiver.url.replace('127.0.0.1', host) });
    const game = await before.win();
    await untilItHas(before.admin, { position: 13 });

    const { admin } = await before.restart(undefined, { FOURFOLD_WEBHOOK_PRIVATE: 'off' });
    await admin.voidGame(game.id, 'mistake');

    await untilItHas(admin, {
      lastError: expect.stringMatching(/^Event 14 was not delivered: \S+ is a private or loopback/),
    });
    await receiver.hasHad('GameWon');
  });
});
