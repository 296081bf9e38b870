import { expect, it } from '@jest/globals';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { verified } from '../support/admin.js';
import { command } from '../support/command.js';
import { createDatabase } from '../support/databases.js';
import { fromRoot } from '../support/processes.js';
import { environmentFor, startService } from '../support/service.js';

// Each folder holds an export as a release wrote it, and what that release answered. Never edit one: add another.

const FORMATS = fromRoot('test/formats');

it.each(readdirSync(FORMATS))(
  'an export in format %s imports, verifies and can be played on',
  async (version) => {
    const { head, ranking, games, token, liveGame } = JSON.parse(
      readFileSync(join(FORMATS, version, 'expected.json'), 'utf8'),
    );
    const location = await createDatabase();

    expect(
      await command(['import', join(FORMATS, version, 'export.ndjson')], environmentFor(location)).ended,
    ).toMatchObject({ code: 0 });

    const { admin, anyone } = await startService({ location });
    expect(await verified(admin, head)).toMatchObject({ ok: true, head });
    expect((await anyone.ranking()).items).toMatchObject(ranking);
    expect((await anyone.games()).items).toMatchObject(games);

    const player = anyone.withToken(token);
    expect((await player.dropDisc(liveGame, 4, { idempotencyKey: 'first move' })).moves).toEqual([4]);
    expect((await player.resign(liveGame)).status).toBe('finished');
  },
);
