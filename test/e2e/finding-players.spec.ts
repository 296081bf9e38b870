import { beforeAll, describe, expect, it } from '@jest/globals';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { exported } from '../support/admin.js';
import { command } from '../support/command.js';
import { createDatabase } from '../support/databases.js';
import { temporaryDirectory } from '../support/directories.js';
import { allPages, environmentFor, refusal, startService } from '../support/service.js';

const NAMES = [
  'Łukasz Świątek',
  'Łucja Lis',
  'Anna-Maria O’Neil',
  'Søren Strauß',
  'IŞIK Yıldız',
  'Οδυσσεύς',
  '李雷',
  '100% b_c',
];

let service;

beforeAll(async () => {
  service = await startService();
  for (const name of NAMES) await service.register(name);
  await (await service.register('Łukasz Gone')).erase();
});

const found = async (q) => (await service.anyone.players({ q })).items.map(({ name }) => name);

describe('a search for players', () => {
  it.each([
    ['lukasz swi', ['Łukasz Świątek']],
    ['  ŚWIĄ   łu ', ['Łukasz Świątek']],
    ['S\u0301wia\u0328', ['Łukasz Świątek']],
    ['lu', ['Łukasz Świątek', 'Łucja Lis']],
    ["maria o'ne", ['Anna-Maria O’Neil']],
    ['neil', ['Anna-Maria O’Neil']],
    ['soren strauss', ['Søren Strauß']],
    ['ışık yildiz', ['IŞIK Yıldız']],
    ['ΟΔΥΣΣΕΥΣ', ['Οδυσσεύς']],
    ['李', ['李雷']],
    ['100%', ['100% b_c']],
    ['ukasz', []],
    ['l_kasz', []],
    ['%ukasz', []],
    ['lukasz lis', []],
    ['%', []],
  ])('by %j finds %j', async (q, names) => {
    expect(await found(q)).toEqual(names);
  });

  it('lists all but the erased with no words, in pages', async () => {
    const pages = await allPages((page) => service.anyone.players(page), 3);

    expect(pages.flat().map(({ name }) => name)).toEqual(NAMES);
  });

  it('follows a new name, and is open to admins, with statuses', async () => {
    const player = await service.register('Before');
    await player.rename('After');
    await service.admin.suspend(player.id);

    expect([await found('bef'), await found('aft')]).toEqual([[], ['After']]);
    expect((await service.admin.players({ q: 'aft' })).items).toMatchObject([
      { name: 'After', status: 'suspended' },
    ]);
  });

  it.each(['a\0b', 'x'.repeat(101)])('by %j is refused', async (q) => {
    expect(await refusal(found(q))).toBe('400 invalid-request');
  });
});

describe('punctuation that keyboards substitute', () => {
  it.each([
    ["D'Arcy", 'D’Arcy'],
    ["L'Ami", 'L´Ami'],
    ['‘Tis', "'tis"],
    ['Jan "Ace"', 'Jan „Ace”'],
    ['Lis-Kot', 'Lis–Kot'],
    ['A—B', 'A--B'],
  ])('makes no other name of %j: %j', async (name, twin) => {
    const [player, other] = [await service.register(name), await service.register()];

    expect((await service.anyone.player(twin)).id).toBe(player.id);
    expect([await refusal(service.register(twin)), await refusal(other.rename(twin))]).toEqual(
      Array(2).fill('409 name-taken'),
    );
    expect((await player.rename(twin)).name).toBe(twin);
  });

  it('leaves twins from before it was so their names, through the migration and an import', async () => {
    const before = await startService();
    const twins = [await before.register("O'Hara"), await before.register('Twin')];
    const after = await before.restart(({ database }) =>
      database.query(`
        ALTER TABLE players DROP plain_key, DROP search_key, DROP is_twin;
        DROP FUNCTION set_name_keys, search_key_of, plain_key_of CASCADE;
        DELETE FROM migrations WHERE name LIKE 'AddNameSearch%';
        UPDATE players SET name = 'O’Hara', name_key = 'o’hara' WHERE name = 'Twin'`),
    );
    const [file, location] = [join(temporaryDirectory(), 'club.ndjson'), await createDatabase()];
    writeFileSync(file, `${(await exported(after.admin)).join('\n')}\n`);
    expect(await command(['import', file], environmentFor(location)).ended).toMatchObject({ code: 0 });

    for (const club of [after, await startService({ location })]) {
      const players = await Promise.all(
        ["o'hara", 'o’hara', 'o‘hara'].map((name) => club.anyone.player(name)),
      );
      const younger = club.anyone.withToken(twins[1].token);

      expect(players.map(({ id }) => id)).toEqual([twins[0].id, twins[1].id, twins[0].id]);
      expect(await refusal(club.register('O‘Hara'))).toBe('409 name-taken');
      expect((await younger.rename('O’HARA')).name).toBe('O’HARA');
      await younger.rename('Al’s');
      expect(await refusal(club.register("Al's"))).toBe('409 name-taken');
    }
  });
});
