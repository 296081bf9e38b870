import { beforeAll, describe, expect, it } from '@jest/globals';
import { verified } from '../support/admin.js';
import { recomputeChain } from '../support/chain.js';
import { eventually } from '../support/eventually.js';
import { proven } from '../support/proven.js';
import { FIRST_WINS, startService } from '../support/service.js';

/** After columns 3 and 1, red's disc is in every line, so red's flag is a draw. */
const BLOCKED = { columns: 5, rows: 1, connect: 3, clock: { initialSeconds: 1 } };

const outOfDate = (inForce) => `It goes by edition 1 of the rules, but edition ${inForce} was in force.`;
const OUT_OF_DATE = outOfDate(3);

let service, games, stored;

beforeAll(async () => {
  service = await startService();
  const [ola, jan] = [await service.register('Ola'), await service.register('Jan')];
  games = {
    won: await service.play(ola, jan, FIRST_WINS),
    early: await jan.resign((await service.play(ola, jan, [4])).id),
    flagged: await service.play(ola, jan, [3, 1], BLOCKED),
  };
  await eventually(async () => expect((await ola.game(games.flagged.id)).status).toBe('finished'));
  await ola.rematch(games.won.id);
  games.rematch = await jan.resign((await jan.rematch(games.won.id)).id);
  stored = (await service.admin.events({ limit: 100 })).items;
});

const isResult = ({ type }) => type === 'GameWon' || type === 'GameDrawn';
const resultOf = ({ id }) => stored.find((event) => event.stream === `game-${id}` && isResult(event));

// Each of these gives an event as somebody else would have stored it.

const withData = (patch) => (event) => ({ ...event, data: { ...event.data, ...patch } });
const inShape = (schemaVersion) => (event) => ({
  ...withData({ rulesEdition: undefined })(event),
  schemaVersion,
});
const unchanged = (event) => event;

function judgedAsAtFirst(event) {
  if (!isResult(event)) return event;
  const lostFlag = event.type === 'GameDrawn' && { winner: 'green', line: [] };
  return { ...withData({ rated: true, ...lostFlag })(event), type: 'GameWon' };
}

const needed2 = ({ type, data }) => type === 'GameCreated' && (data.clock || data.first);

const by3cf3aa6 = (event) => inShape(needed2(event) ? 2 : 1)(judgedAsAtFirst(event));

function by3b6c337(event) {
  const isNews = isResult(event) && (event.type === 'GameDrawn' || !event.data.rated);
  return inShape(isNews || needed2(event) ? 2 : 1)(event);
}

const resultBy = (write) => (event) => (isResult(event) ? write(event) : event);

/** Stores each game that is named in another way, under a sound chain. Gives the names of the games that verify refuses, and why. */
async function findingsIf(writers) {
  const nameOf = (stream) => Object.keys(games).find((name) => stream === `game-${games[name].id}`);
  service = await service.restart(async ({ database }) => {
    await database.query('ALTER TABLE events DISABLE TRIGGER append_only');
    for (const event of stored) {
      const { type, schemaVersion, data } = (writers[nameOf(event.stream)] ?? unchanged)(event);
      await database.query(
        'UPDATE events SET type = $2, schema_version = $3, data = $4::jsonb WHERE position = $1',
        [event.position, type, schemaVersion, JSON.stringify(data)],
      );
    }
    await recomputeChain(database);
  });
  const { findings } = await verified(service.admin);
  return Object.fromEntries(
    findings
      .filter(({ layer }) => layer === 'rules')
      .map(({ game, message }) => [nameOf(`game-${game}`), message.split('breaks the rules. ')[1]]),
  );
}

it('a new event bears the newest schema version, and names the edition of the rules', () => {
  const marks = stored
    .filter((event) => event.type === 'GameCreated' || isResult(event))
    .map(({ type, schemaVersion, data }) => `${type} ${schemaVersion} ${data.rulesEdition}`);

  expect(new Set(marks)).toEqual(new Set(['GameCreated 4 3', 'GameWon 3 3', 'GameDrawn 3 3']));
});

describe('verify and a proof refuse', () => {
  it('a rated early resignation that is stored as an ordinary win is', async () => {
    const { schemaVersion } = resultOf(games.won);
    const early = resultBy((event) => ({ ...judgedAsAtFirst(event), schemaVersion }));

    expect(await findingsIf({ early })).toEqual({ early: expect.stringContaining('"rated":false') });
    await expect(proven(service.admin, games.early)).rejects.toThrow('"rated":false');
  });

  it.each([
    ['its shape', by3cf3aa6],
    ['its data', (event) => withData({ rulesEdition: 1 })(judgedAsAtFirst(event))],
  ])('a result of a new game that claims the earlier rules by %s', async (_, write) => {
    const writers = { won: resultBy(write), early: resultBy(write), flagged: resultBy(write) };

    expect(await findingsIf(writers)).toMatchObject({
      won: OUT_OF_DATE,
      early: OUT_OF_DATE,
      flagged: OUT_OF_DATE,
    });
    await expect(proven(service.admin, games.early)).rejects.toThrow(OUT_OF_DATE);
  });

  it('the first event to name its rules, if it names the earlier ones', async () => {
    const early = (event) =>
      isResult(event) ? withData({ rulesEdition: 1 })(judgedAsAtFirst(event)) : by3cf3aa6(event);

    expect(await findingsIf({ won: by3cf3aa6, early })).toEqual({ early: outOfDate(2) });
    await expect(proven(service.admin, games.early)).rejects.toThrow(outOfDate(2));
  });

  it('an event in the newest shape that names no known edition', async () => {
    const early = resultBy(withData({ rulesEdition: undefined }));
    const flagged = resultBy(withData({ rulesEdition: 4 }));
    const unknown = 'It names no edition of the rules that is known.';

    expect(await findingsIf({ early, flagged })).toEqual({ early: unknown, flagged: unknown });
    await expect(proven(service.admin, games.flagged)).rejects.toThrow(unknown);
  });
});

it.each([
  ['a game', unchanged],
  ['the result of an older game', (event) => (isResult(event) ? event : by3b6c337(event))],
])('verify refuses a whole game in the old shape, after %s that names its rules', async (_, won) => {
  expect(await findingsIf({ won, early: by3cf3aa6 })).toEqual({ early: OUT_OF_DATE });
});

describe('verify and a proof accept', () => {
  it('what 3cf3aa6 stored, and its results stand', async () => {
    const writers = { won: by3cf3aa6, early: by3cf3aa6, flagged: by3cf3aa6, rematch: by3cf3aa6 };

    expect(await findingsIf(writers)).toEqual({});
    expect(await proven(service.admin, games.early)).toMatchObject({ rated: true });
    expect(await proven(service.admin, games.rematch)).toMatchObject({ rated: true });
    expect((await proven(service.admin, games.flagged)).result).toMatchObject({ winner: 'green' });
    expect(await service.anyone.replay(games.early.id)).toMatchObject({
      rated: true,
      message: 'Jan (green) resigned. Ola (red) wins.',
    });
  });

  it('what both releases stored by turns, and then this one', async () => {
    const rematch = (event) => (isResult(event) ? event : by3b6c337(event));

    expect(await findingsIf({ won: by3b6c337, early: by3b6c337, flagged: by3cf3aa6, rematch })).toEqual({});
    expect(await proven(service.admin, games.won)).toMatchObject({ rated: true });
    expect(await proven(service.admin, games.early)).toMatchObject({ rated: false });
    expect(await proven(service.admin, games.rematch)).toMatchObject({ rated: false });
  });
});
