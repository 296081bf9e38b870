import { describe, expect, it } from '@jest/globals';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { verified } from '../support/admin.js';
import { atEnd } from '../support/cleanup.js';
import { doEverything } from '../support/club.js';
import { findPostgres, startPostgres } from '../support/local-postgres.js';
import { startService } from '../support/service.js';

const programs = findPostgres();

async function newCluster() {
  const { url, stop } = await startPostgres(programs);
  atEnd(stop);
  return { url };
}

(programs ? describe : describe.skip)('pg_dump, restored into a new cluster', () => {
  it('verifies against the old head, and play goes on', async () => {
    const [before, after] = [await newCluster(), await newCluster()];
    const old = await startService({ location: before });
    const { ola, jan, live } = await doEverything(old);
    const cup = await old.admin.createTournament({ name: 'Cup', format: 'knockout' });
    await old.admin.enter(cup.id, [ola.id, jan.id]);
    await old.admin.startTournament(cup.id);
    const pairings = await old.anyone.pairings(cup.id);
    const [head, ranking] = [await old.admin.head(), await old.anyone.ranking()];

    const dump = execFileSync(join(programs, 'pg_dump'), ['--format=custom', before.url]);
    execFileSync(join(programs, 'pg_restore'), ['--single-transaction', '--dbname', after.url], {
      input: dump,
    });
    const restored = await startService({ location: after });

    expect(await restored.anyone.ranking()).toEqual(ranking);
    expect(await restored.anyone.pairings(cup.id)).toEqual(pairings);
    await restored.anyone.withToken(jan.token).dropDisc(live.id, 4);
    await restored.anyone.withToken(jan.token).resign(live.id);
    const winsOfOla = ({ items }) => items.find(({ player }) => player.id === ola.id).wins;
    expect(winsOfOla(await restored.anyone.ranking())).toBe(winsOfOla(ranking) + 1);
    expect(await verified(restored.admin, head)).toMatchObject({ ok: true, checked: head.position + 2 });
  });
});
