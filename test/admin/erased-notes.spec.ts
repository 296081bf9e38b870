import { beforeAll, describe, expect, it } from '@jest/globals';
import { PERSONAL_DATA_SCHEMA } from '#personal-data';
import { exported, importedFrom, verified } from '../support/admin.js';
import { tablesWith } from '../support/databases.js';
import { eventually } from '../support/eventually.js';
import { FIRST_WINS, startService } from '../support/service.js';

let service;

beforeAll(async () => {
  service = await startService();
});

const newPlayers = (count) => Promise.all(Array.from({ length: count }, () => service.register()));
const noteOn = async ({ id }, { admin } = service) => (await admin.audit(id)).items.at(-1).note;

async function voided(first, second, note) {
  return service.admin.voidGame((await service.play(first, second, FIRST_WINS)).id, 'cheating', { note });
}

describe('erasing a player', () => {
  it('takes the notes on all of their games out of every table and export, and leaves the others', async () => {
    const [jan, ola, eva] = await newPlayers(3);
    const { admin } = service;
    const note = 'Jan used his phone';
    await voided(jan, ola, note);
    await voided(ola, jan, note);
    await admin.adjudicate((await service.play(ola, jan, [1])).id, 'red', { note });
    await admin.cancelGame((await jan.createGame()).id, { note });
    await admin.cancelGame((await ola.createGame({ opponent: jan.id })).id, { note });
    const recorded = await admin.recordGame({ first: ola.id, second: jan.id, moves: FIRST_WINS });
    await admin.voidGame(recorded.id, 'mistake', { note });
    const cup = await admin.createTournament({ name: 'Spring Cup', format: 'knockout' });
    await admin.enter(cup.id, [jan.id, ola.id]);
    await admin.startTournament(cup.id);
    const paired = await eventually(async () => {
      const { items } = await ola.games({ tournament: cup.id });
      expect(items).toHaveLength(1);
      return items[0];
    });
    await admin.adjudicate(paired.id, 'red', { note });
    const other = await voided(ola, eva, 'The board fell over');

    await jan.erase();

    const lines = (await exported(admin)).join();
    expect([lines.includes('phone'), lines.includes('Spring Cup')]).toEqual([false, true]);
    expect(await noteOn(other)).toBe('The board fell over');
    expect(await verified(admin)).toMatchObject({ ok: true, findings: [] });
    service = await service.restart(async ({ database }) => {
      await database.query('ANALYZE');
      expect(await tablesWith(database, 'phone')).toEqual([]);
    });
  });

  it.each(['before', 'after'])(
    'takes the copies of a note that one request wrote on other games %s it',
    async (when) => {
      const [ola, jan, eva] = await newPlayers(3);
      const games = [];
      for (const opponent of [...Array(10).fill(eva), jan, eva])
        games.push(await service.play(ola, opponent, [1]).then(({ id }) => ola.resign(id)));
      const note = 'Jan threw his games to her';

      if (when === 'after') await service.admin.erase(jan.id);
      await service.admin.voidGames(ola.id, { reason: 'collusion', note });
      if (when === 'before') await service.admin.erase(jan.id);

      expect(await Promise.all(games.map((game) => noteOn(game)))).toEqual(games.map(() => null));
    },
  );

  it('lets an admin void their game afterwards, and keeps no note on it', async () => {
    const [jan, ola] = await newPlayers(2);
    const game = await service.play(jan, ola, FIRST_WINS);
    await service.admin.erase(jan.id);

    const reply = await service.admin.voidGame(game.id, 'cheating', { note: 'That was Jan' });

    expect([reply.events[0].type, await noteOn(game)]).toEqual(['GameVoided', null]);
  });
});

describe('the notes that an earlier release has stored', () => {
  it('go if their player was erased then, and otherwise when they are', async () => {
    const [jan, ola, eva] = await newPlayers(3);
    const games = [await voided(ola, jan, 'About Jan'), await voided(ola, eva, 'About Eva')];
    service = await service.restart(async ({ database }) => {
      const [Migration] = PERSONAL_DATA_SCHEMA.migrations;
      await new Migration().down(database);
    });
    await service.admin.erase(jan.id);
    expect(await noteOn(games[0])).toBe('About Jan');
    const imported = await importedFrom(service.admin);

    service = await service.restart(({ database }) =>
      database.query('DELETE FROM migrations WHERE name = $1', [PERSONAL_DATA_SCHEMA.migrations[0].name]),
    );

    for (const store of [service, imported]) {
      const notes = () => Promise.all(games.map((game) => noteOn(game, store)));
      expect(await notes()).toEqual([null, 'About Eva']);
      await store.admin.erase(eva.id);
      expect(await notes()).toEqual([null, null]);
    }
  });
});
