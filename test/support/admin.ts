import { expect } from '@jest/globals';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { command } from './command.js';
import { createDatabase } from './databases.js';
import { temporaryDirectory } from './directories.js';
import { eventually } from './eventually.js';
import { environmentFor, startService } from './service.js';

/** Waits until readers see every event in every projection. */
export const caughtUp = (admin) =>
  eventually(async () => {
    const { items } = await admin.projections();
    expect(new Set(items.map(({ state, lag }) => `${state} ${lag}`))).toEqual(new Set(['live 0']));
  });

/** Rebuilds a projection, and waits until readers see the new rows. */
export async function rebuilt(admin, name) {
  await admin.rebuild(name);
  await eventually(async () =>
    expect((await admin.projections()).items).toContainEqual(
      expect.objectContaining({ name, state: 'live' }),
    ),
  );
}

/** The verdict, with the findings that came before it. */
export async function verified(admin, head) {
  const lines = [];
  for await (const line of admin.verify({ head })) lines.push(line);
  return { ...lines.at(-1), findings: lines.filter(({ kind }) => kind === 'finding') };
}

export async function exported(admin) {
  const lines = [];
  for await (const batch of admin.export()) lines.push(...batch);
  return lines;
}

/** Another service, on a store that was filled from this one's export. */
export async function importedFrom(admin, environment) {
  const [file, location] = [join(temporaryDirectory(), 'export.ndjson'), await createDatabase()];
  writeFileSync(file, (await exported(admin)).join('\n'));
  expect(await command(['import', file], environmentFor(location)).ended).toMatchObject({ code: 0 });
  return startService({ location, ...environment });
}

/** Plays games at several tables, with renames and voids between them, until the function returned is called. */
export function keepPlaying(service, tables = 4, { withRenames = true } = {}) {
  const played = { games: 0, isOver: false };
  const playing = Array.from({ length: tables }, async (_, table) => {
    const [first, second] = [await service.register(), await service.register()];
    while (!played.isOver) {
      const { id } = await service.play(first, second, [1, 2, 1, 2, 1, 2, 1]);
      if (++played.games % 3 === 0) await service.admin.voidGame(id, 'mistake');
      if (table === 0 && withRenames) await first.rename(`Busy ${id.slice(-12)}`);
    }
  });
  return {
    /** Resolves once that many more games have been finished. */
    async more(count) {
      const target = played.games + count;
      await eventually(() => expect(played.games).toBeGreaterThanOrEqual(target));
    },
    stop: () => ((played.isOver = true), Promise.all(playing)),
  };
}
