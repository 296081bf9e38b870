import { beforeAll, describe, expect, it } from '@jest/globals';
import { verified } from '../support/admin.js';
import { ADMIN_TOKEN, FIRST_WINS, refusal, startService } from '../support/service.js';

let service, admin, anyone;

beforeAll(async () => {
  service = await startService();
  ({ admin, anyone } = service);
});

const newPlayers = async () => [await service.register(), await service.register()];

describe('a command that changed nothing is remembered, so a late retry does not', () => {
  it('void a game that has been restored since', async () => {
    const { id } = await service.play(...(await newPlayers()), FIRST_WINS);
    await admin.voidGame(id, 'other');
    const first = await admin.voidGame(id, 'other', { idempotencyKey: id });
    await admin.unvoidGame(id);

    expect(await admin.voidGame(id, 'other', { idempotencyKey: id })).toEqual(first);
    expect((await anyone.game(id)).voided).toBe(false);
  });

  it('restore a game that has been voided since', async () => {
    const { id } = await service.play(...(await newPlayers()), FIRST_WINS);
    const first = await admin.unvoidGame(id, { idempotencyKey: id });
    await admin.voidGame(id, 'other');

    expect(await admin.unvoidGame(id, { idempotencyKey: id })).toEqual(first);
    expect((await anyone.game(id)).voided).toBe(true);
  });
});

describe('an admin’s command on a player', () => {
  const send = async (action, id, key) => {
    const options = { as: { token: ADMIN_TOKEN }, headers: { 'idempotency-key': key } };
    return (await service.request(`POST /v1/admin/players/${id}/${action}`, options)).body;
  };

  it.each([
    ['changed their status', 0],
    ['changed nothing', 1],
  ])('that %s is not done again by a late retry', async (_, suspensionsBefore) => {
    const { id } = await service.register();
    if (suspensionsBefore) await admin.suspend(id);
    const first = await send('suspend', id, id);
    await admin.reinstate(id);

    expect(await send('suspend', id, id)).toEqual(first);
    expect((await admin.player(id)).status).toBe('active');
  });

  it('may share its key with any other request', async () => {
    const [ola, jan] = await newPlayers();
    const { id } = await service.play(ola, jan, FIRST_WINS);

    expect([
      (await send('suspend', ola.id, id)).status,
      (await send('suspend', jan.id, id)).status,
      (await send('reinstate', ola.id, id)).status,
      (await admin.voidGame(id, 'other', { idempotencyKey: id })).voided,
    ]).toEqual(['suspended', 'suspended', 'active', true]);
  });
});

describe('an invitation by name', () => {
  const invite = (ola, opponent, rest) => ola.createGame({ opponent, idempotencyKey: ola.id, ...rest });
  const renamed = (jan) => jan.rename(`Ex ${jan.name}`);

  it.each([
    ['renamed', renamed],
    ['erased', (jan) => jan.erase()],
    ['renamed, and a newcomer has the name', (jan) => renamed(jan).then(() => service.register(jan.name))],
  ])('gives a retry the first game, though the opponent is %s', async (_, change) => {
    const [ola, jan] = await newPlayers();
    const first = await invite(ola, jan.name);
    await change(jan);

    expect(await invite(ola, jan.name)).toMatchObject({ id: first.id, version: 1, invited: { id: jan.id } });
  });

  it('takes no other request for a retry', async () => {
    const [ola, jan, eva] = [...(await newPlayers()), await service.register()];
    await invite(ola, jan.name);
    const whileNamedSo = [await refusal(invite(ola, eva.name)), await refusal(invite(ola, 'Nobody'))];
    await renamed(jan);

    expect([
      ...whileNamedSo,
      await refusal(invite(ola, eva.name)),
      await refusal(invite(ola, jan.name, { rated: false })),
    ]).toEqual([
      '422 idempotency-key-reused',
      '404 player-not-found',
      '422 idempotency-key-reused',
      '422 idempotency-key-reused',
    ]);
  });
});

it('all of it verifies', async () => {
  expect((await verified(admin)).findings).toEqual([]);
});
