import { beforeAll, describe, expect, it } from '@jest/globals';
import { randomBytes } from 'node:crypto';
import { FourfoldClient } from '#client';
import { startProxy } from '../support/proxy.js';
import { ADMIN_TOKEN, refusal, startService } from '../support/service.js';

let service;

beforeAll(async () => {
  service = await startService();
});

const secret = () => randomBytes(32).toString('base64url');
const register = (name, token) => service.request('POST /v1/players', { body: { name, token } });
const replace = (as, token) => service.request('POST /v1/me/token', { as, body: { token } });
const answer = ({ status, body }) => [status, body];
const appended = async (action) => {
  const { position } = await service.admin.head();
  await action();
  return (await service.admin.head()).position - position;
};

describe('registering with a token that the client made', () => {
  it('gives each repeat the same player, and appends once', async () => {
    const token = secret();
    let replies;

    expect(
      await appended(async () => (replies = await Promise.all([1, 2, 3].map(() => register('Ola', token))))),
    ).toBe(1);

    const { id } = await service.anyone.withToken(token).me();
    expect(replies.map(answer)).toEqual(Array(3).fill([201, { id, name: 'Ola', token }]));
  });

  it('takes neither another’s name nor another’s token', async () => {
    const jan = await service.register('Jan');

    expect((await register('Jan', secret())).body.code).toBe('name-taken');
    expect((await register('Not Jan', jan.token)).body.errors).toMatchObject([{ field: 'token' }]);
    expect(await refusal(jan.player('Not Jan'))).toBe('404 player-not-found');
  });

  it.each(['x'.repeat(42), 'x'.repeat(257), `${'x'.repeat(43)}=`, 43])(
    'refuses the token %j',
    async (token) => {
      expect((await register('Eva', token)).body.errors).toMatchObject([{ field: 'token' }]);
    },
  );
});

describe('replacing a token with one that the client made', () => {
  it('can be repeated with the token that it revoked, which can do nothing else', async () => {
    const [player, token] = [await service.register(), secret()];
    const replies = [];

    const events = await appended(async () => {
      replies.push(...(await Promise.all([1, 2, 3].map(() => replace(player, token)))));
      replies.push(await replace(player, token), await replace({ token }, token));
    });

    expect([events, replies.map(answer)]).toEqual([1, Array(5).fill([200, { token }])]);
    expect((await service.anyone.withToken(token).me()).id).toBe(player.id);
    expect([(await replace(player, secret())).status, (await replace(player)).status]).toEqual([401, 401]);
    expect(await refusal(player.me())).toBe('401 unauthenticated');
  });

  it('does not take another’s', async () => {
    const [player, other] = [await service.register(), await service.register()];

    expect((await replace(player, other.token)).body.errors).toMatchObject([{ field: 'token' }]);
    expect([(await player.me()).id, (await other.me()).id]).toEqual([player.id, other.id]);
  });
});

it('the typed client registers and replaces a token though the replies are lost', async () => {
  const wire = await startProxy(service.url);
  const client = new FourfoldClient({ url: wire.url });
  const despiteLoss = async (request, call) => (await Promise.all([wire.loseReplyTo(request), call()]))[1];

  const { id, token } = await despiteLoss('POST /v1/players', () => client.register('Unlucky'));
  const next = await despiteLoss('POST /v1/me/token', () => client.withToken(token).replaceToken());
  const member = await despiteLoss('POST /v1/admin/players', () =>
    client.asAdmin(ADMIN_TOKEN).createPlayer('Member'),
  );

  expect(await client.withToken(next.token).me()).toMatchObject({ id, name: 'Unlucky' });
  expect(await client.withToken(member.token).me()).toMatchObject({ id: member.id, name: 'Member' });
});

it('the admin token is told that it is no player’s', async () => {
  const { body } = await service.request('GET /v1/me', { as: { token: ADMIN_TOKEN } });

  expect(body).toMatchObject({
    code: 'forbidden',
    detail: 'The admin token cannot act as a player. Send a player’s token.',
  });
});
