import { expect, it } from '@jest/globals';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { exported, verified } from '../support/admin.js';
import { command } from '../support/command.js';
import { createDatabase } from '../support/databases.js';
import { temporaryDirectory } from '../support/directories.js';
import { allPages, environmentFor, refusal, startService } from '../support/service.js';

const SPRING = {
  name: 'Wiosna „26” <b>',
  from: '2026-03-01',
  to: '2026-06-01',
  tz: 'Europe/Warsaw',
  board: '7x6x4',
};
const DEFAULTS = { points: { win: 3, draw: 1, loss: 0 }, group: null };
const YEAR = { name: 'The year', from: '2026-01-01', to: '2027-01-01' };

async function importInto(location, lines) {
  const file = join(temporaryDirectory(), 'export.ndjson');
  writeFileSync(file, `${lines.join('\n')}\n`);
  return command(['import', file], environmentFor(location)).ended;
}

it('lists seasons, newest first, with their periods as instants', async () => {
  const { admin, anyone } = await startService();
  const spring = await admin.createSeason({ ...SPRING, name: `  ${SPRING.name} `, board: '7 X 6 x 4' });
  const year = await admin.createSeason(YEAR);

  expect(spring).toEqual({
    ...SPRING,
    ...DEFAULTS,
    id: expect.any(String),
    from: '2026-02-28T23:00:00.000Z',
    to: '2026-05-31T22:00:00.000Z',
  });
  expect(year).toEqual({
    id: expect.any(String),
    name: YEAR.name,
    from: '2026-01-01T00:00:00.000Z',
    to: '2027-01-01T00:00:00.000Z',
    tz: 'UTC',
    board: null,
    ...DEFAULTS,
  });
  expect(await allPages((page) => anyone.seasons(page), 1)).toEqual([[year], [spring]]);
});

it('makes one season of a retry, and refuses what is no season', async () => {
  const { admin, anyone, register, request } = await startService();
  const first = await admin.createSeason({ ...SPRING, idempotencyKey: 'spring' });

  expect(await admin.createSeason({ ...SPRING, idempotencyKey: 'spring' })).toEqual(first);
  expect(await refusal(admin.createSeason({ ...YEAR, idempotencyKey: 'spring' }))).toBe(
    '422 idempotency-key-reused',
  );
  for (const wrong of [
    { name: ' ' },
    { name: '\u200b' },
    { to: '2200-01-01' },
    { name: 'a\u001b[2J' },
    { name: 'x'.repeat(81) },
    { to: YEAR.from },
    { to: undefined },
    { tz: 'Warsaw' },
    { board: '7x6' },
  ])
    expect(await refusal(admin.createSeason({ ...YEAR, ...wrong }))).toBe('400 invalid-request');
  expect(await refusal(admin.createSeason({ ...YEAR, board: '7x6x8' }))).toBe('422 invalid-board');
  expect((await request('POST /v1/admin/seasons', { as: await register(), body: YEAR })).status).toBe(403);
  expect((await anyone.seasons()).items).toEqual([first]);
});

it('keeps a name out of the log, exports it, and erases it with its season', async () => {
  const { admin, anyone } = await startService();
  expect(JSON.parse((await exported(admin))[0])).toMatchObject({ formatVersion: 2 });
  const [spring, year] = [await admin.createSeason(SPRING), await admin.createSeason(YEAR)];

  await admin.deleteSeason(spring.id);
  await admin.deleteSeason(spring.id);

  const lines = await exported(admin);
  expect(JSON.parse(lines[0])).toMatchObject({ formatVersion: 2, texts: 1 });
  expect(lines.join()).not.toContain('Wiosna');
  expect(JSON.stringify(await admin.events())).not.toContain(YEAR.name);
  expect((await anyone.seasons()).items).toEqual([year]);
  expect(await refusal(admin.deleteSeason('spring'))).toBe('404 season-not-found');

  const location = await createDatabase();
  expect(
    await importInto(
      location,
      lines.map((line) => line.replace('The year', 'The term')),
    ),
  ).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('a text that does not match its digest'),
  });
  expect(await importInto(location, lines)).toMatchObject({ code: 0 });
  const copy = await startService({ location });
  expect((await copy.anyone.seasons()).items).toEqual([year]);
  expect(await exported(copy.admin)).toEqual(lines);
  expect((await verified(copy.admin)).findings).toEqual([]);
}, 120_000);
