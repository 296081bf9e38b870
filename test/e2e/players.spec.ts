import { beforeAll, describe, it } from '@jest/globals';
import { expect } from 'chai';
import { refusal, startService } from '../support/service.js';

let service, zoe;

beforeAll(async () => {
  service = await startService();
  zoe = await service.register('  Zoe\u0308   Ż. ');
});

describe('registering', () => {
  it('gives an id, the tidied name and a token', async () => {
    const { status, body } = await service.request('POST /v1/players', { body: { name: ' Ola ' } });

    expect(status).to.equal(201);
    expect(body).to.have.all.keys('id', 'name', 'token').and.to.include({ name: 'Ola' });
    expect(body.token)
      .to.be.a('string')
      .that.matches(/^ff_[\w-]{43}$/);
  });

  it('refuses a name that reads the same as another', async () => {
    expect(await refusal(service.register('ZOË \u200bż.'))).to.equal('409 name-taken');
  });

  it('gives a name to one of many who ask at once, and records one event', async () => {
    const { position } = await service.admin.head();

    const answers = await Promise.all(Array.from({ length: 20 }, () => refusal(service.register('Wanted'))));

    expect(answers).to.have.members(['accepted', ...Array(19).fill('409 name-taken')]);
    expect(await service.admin.head()).to.have.property('position', position + 1);
  });

  it.each(['', 'a\0b', '\ud800', 'x'.repeat(41), '...', 42, null, ['Ola']])(
    'refuses the name %j',
    async (name) => {
      const { body } = await service.request('POST /v1/players', { body: { name } });

      expect(body)
        .to.include({ status: 400, code: 'invalid-request' })
        .and.to.have.nested.property('errors[0].field', 'name');
    },
  );
});

describe('a player', () => {
  it('is found by id, by name in any case, and by token, and the token is never shown again', async () => {
    const found = [
      await service.anyone.player(zoe.id.toUpperCase()),
      await service.anyone.player('zoë ż.'),
      await zoe.me(),
    ];

    for (const player of found) {
      expect(player)
        .to.have.all.keys('id', 'name', 'registeredAt')
        .and.to.include({ id: zoe.id, name: 'Zoë Ż.' });
    }
  });

  it.each([
    "a/b?c#d%20'; DROP TABLE players; --",
    '<img src=x onerror=alert(1)>',
    '🎲'.repeat(40),
    'ﷺ'.repeat(40),
    ':id $1',
  ])('named %j stays just that', async (name) => {
    const player = await service.register(name);

    expect(await service.anyone.player(name)).to.include({ id: player.id, name });
    expect(await service.anyone.games({ player: name }))
      .to.have.property('items')
      .that.has.lengthOf(0);
  });

  it.each(['Nobody', '0194f0a2-7c1e-7000-8000-000000000000', 'a\0b'])(
    'called %j is not found',
    async (name) => {
      expect(await refusal(service.anyone.player(name))).to.equal('404 player-not-found');
    },
  );
});

describe('a token', () => {
  it.each([undefined, 'Bearer', 'Bearer ff_unknown', 'Basic b2xhOm9sYQ=='])(
    'sent as %j is not accepted',
    async (authorization) => {
      const { status, headers } = await service.request('GET /v1/me', {
        headers: authorization && { authorization },
      });

      expect({ status, ...headers }).to.include({ status: 401, 'www-authenticate': 'Bearer' });
    },
  );

  it('is accepted with the scheme in any case', async () => {
    const { body } = await service.request('GET /v1/me', {
      headers: { authorization: `bearer  ${zoe.token}` },
    });

    expect(body).to.include({ id: zoe.id });
  });

  it('of a player opens no admin route, and nor does none', async () => {
    const { paths } = (await service.request('GET /openapi.json')).body;
    const routes = Object.entries(paths)
      .filter(([path]) => path.startsWith('/v1/admin/'))
      .flatMap(([path, methods]) =>
        Object.keys(methods).map((method) => `${method.toUpperCase()} ${path.replace(/{\w+}/, zoe.id)}`),
      );

    expect(routes).to.have.length.above(10);
    for (const route of routes) {
      expect(await service.request(route, { as: zoe }), route).to.include({ status: 403 });
      expect(await service.request(route), route).to.include({ status: 401 });
    }
  });
});
