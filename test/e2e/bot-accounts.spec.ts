import { beforeAll, describe, expect, it } from '@jest/globals';
import { newToken } from '#client';
import { importedFrom, verified } from '../support/admin.js';
import { command } from '../support/command.js';
import { temporaryDirectory } from '../support/directories.js';
import { ADMIN_TOKEN, refusal, startService } from '../support/service.js';

let service, anyone, admin;

beforeAll(async () => {
  service = await startService();
  ({ anyone, admin } = service);
});

const fourfold = (args) =>
  command(args, {
    FOURFOLD_URL: service.url,
    FOURFOLD_ADMIN_TOKEN: ADMIN_TOKEN,
    FOURFOLD_DATA_DIR: temporaryDirectory(),
  });

describe('an account', () => {
  it('is a bot’s in every view, also under another name', async () => {
    const { id, token, bot } = await anyone.register('Ada', { bot: true });
    const ada = anyone.withToken(token);

    expect([
      { bot },
      await ada.rename('Ada 2'),
      await ada.me(),
      await anyone.player(id),
      await admin.player(id),
      (await anyone.players({ q: 'ada' })).items[0],
      (await admin.checkNames(['ADA 2'])).items[0].player,
      (await service.request('GET /v1/me/export', { as: { token } })).body.account,
    ]).toEqual(Array(8).fill(expect.objectContaining({ bot: true })));
  });

  it('is a person’s unless it is asked for, and then says nothing of bots', async () => {
    const ola = await anyone.register('Ola', { bot: false });

    expect([ola, await anyone.player('Ola'), await admin.player('Ola')]).toEqual(
      Array(3).fill(expect.not.objectContaining({ bot: expect.anything() })),
    );
  });

  it('is refused if `bot` is neither true nor false', async () => {
    expect(await refusal(anyone.register('Maybe', { bot: 'perhaps' }))).toBe('400 invalid-request');
  });

  it.each([true, false])(
    'is given again to a retry, but not if `bot` was %p and is no longer',
    async (bot) => {
      const [name, token] = [`Retried ${bot}`, newToken()];
      const [names, tokens] = [
        [`One ${bot}`, `Two ${bot}`],
        [newToken(), newToken()],
      ];
      const register = (bot) => anyone.register(name, { token, bot });
      const enrol = (bot) => admin.enrol(names, tokens, undefined, { bot });

      for (const send of [register, enrol]) {
        expect(await send(bot)).toEqual(await send(bot));
        expect(await refusal(send(!bot))).toBe('409 name-taken');
      }
      expect((await anyone.player(names[1])).bot).toBe(bot || undefined);
    },
  );

  it('is merged only with one of its kind', async () => {
    const [one, other] = [await service.registerBot(), await service.registerBot()];
    const person = await service.register();

    expect([
      await refusal(admin.merge(one.id, person.id)),
      await refusal(admin.merge(person.id, one.id)),
      await refusal(admin.merge(one.id, other.id)),
    ]).toEqual(['409 cannot-merge', '409 cannot-merge', 'accepted']);
  });
});

describe('fourfold enrol --bot', () => {
  it('enrols bots', async () => {
    const { code, stderr } = await fourfold(['enrol', '--bot', '-']).pipe('Minimax\nRandom\n');

    expect([code, stderr]).toEqual([0, expect.stringContaining('Enrolled 2 bots.')]);
    expect(await anyone.player('Minimax')).toMatchObject({ bot: true });
  });

  it('gives their cards again, but not to a run that asks for people', async () => {
    const out = ['--out', `${temporaryDirectory()}/cards.csv`];
    const enrol = (...flags) => fourfold(['enrol', ...flags, ...out, '-']).pipe('Greedy\n');

    expect([(await enrol('--bot')).code, (await enrol('--bot')).code]).toEqual([0, 0]);
    expect(await enrol()).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('"Greedy" is enrolled already. It is a bot’s name.'),
    });
  });
});

it('leaves a log that verifies, and that an import makes the same accounts of', async () => {
  const copy = await importedFrom(admin);

  expect(await copy.admin.players({ limit: 100 })).toEqual(await admin.players({ limit: 100 }));
  expect([(await verified(admin)).findings, (await verified(copy.admin)).findings]).toEqual([[], []]);
});
