import { beforeAll, expect, it } from '@jest/globals';
import { sha256 } from '#event-store';
import { digestOf, EMPTY_HEAD, link } from '../../libs/event-store/src/postgres/chain.js';
import { exported, verified } from '../support/admin.js';
import { command } from '../support/command.js';
import { createDatabase } from '../support/databases.js';
import { openStore, range } from '../support/event-store.js';
import { environmentFor, FIRST_WINS, startService } from '../support/service.js';

const INDEXES = `SELECT indexdef FROM pg_indexes WHERE tablename = 'events' ORDER BY indexname`;

let lines, indexes;

async function queried(location, sql) {
  const { database, close } = await openStore(location);
  return database.query(sql).finally(close);
}

// 6,002 events, which an import takes in three batches.
beforeAll(async () => {
  const location = await createDatabase();
  const club = await startService({ location });
  for (const name of ['Ola', 'Jan']) await club.register(name);
  for (const part of range(1, 3))
    await club.admin.recordGames(
      range(1, 200).map((game) => ({
        first: 'Ola',
        second: 'Jan',
        moves: FIRST_WINS,
        reference: `${part}.${game}`,
      })),
    );
  lines = await exported(club.admin);
  await club.stop();
  indexes = await queried(location, INDEXES);
}, 300_000);

/** The export with one event changed, and all of its hashes made to fit. */
function withEvent(position, change) {
  const records = lines.map((line) => JSON.parse(line));
  Object.assign(records[position], change);
  let head = EMPTY_HEAD;
  for (const event of records.filter(({ kind }) => kind === 'event')) {
    event.hash = link(head.hash, digestOf(event));
    head = { position: event.position, hash: event.hash };
  }
  records[0].head = head;
  const trailer = records.pop();
  const body = records.map((record) => `${JSON.stringify(record)}\n`).join('');
  return body + JSON.stringify({ ...trailer, head, digest: sha256(body) });
}

const importInto = (location, file) => command(['import', '-'], environmentFor(location)).pipe(file);

it('leaves the read models that a fold of the log gives, and every index', async () => {
  const location = await createDatabase();

  expect((await importInto(location, lines.join('\n'))).code).toBe(0);

  expect(await queried(location, INDEXES)).toEqual(indexes);
  const club = await startService({ location });
  expect(await verified(club.admin)).toMatchObject({ ok: true, findings: [] });
  expect(await exported(club.admin)).toEqual(lines);
}, 300_000);

it('takes back the earlier batches and their rows if lines clash, and names those before a later fault', async () => {
  const location = await createDatabase();
  const { stream, version } = JSON.parse(lines[10]);

  const { stderr } = await importInto(location, withEvent(4000, { stream, version }).slice(0, -9));

  expect(stderr).toMatch(/^Lines \d+ to \d+ cannot be stored: duplicate key.* Nothing was imported/);
  expect(await queried(location, INDEXES)).toEqual(indexes);
  expect(
    await queried(
      location,
      `SELECT FROM events UNION ALL SELECT FROM game_rows UNION ALL SELECT FROM checkpoints WHERE reached > 0`,
    ),
  ).toEqual([]);
}, 300_000);

it('stands if an event cannot be projected, which halts that projection alone, right before it', async () => {
  const location = await createDatabase();

  const { stdout, stderr } = await importInto(location, withEvent(3000, { type: 'DiscThrown' }));

  expect(stdout).toMatch(/Imported 6,002 events/);
  expect(stderr).toContain('The read models could not be finished.');
  expect(await queried(location, 'SELECT projection, reached FROM checkpoints ORDER BY projection')).toEqual([
    { projection: 'games', reached: 2999 },
    { projection: 'rankings', reached: 6002 },
    { projection: 'tournaments', reached: 6002 },
  ]);
}, 300_000);
