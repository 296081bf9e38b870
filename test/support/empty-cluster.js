import { appendFileSync, existsSync, mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The embedded database takes seconds to create its files, so tests start from a copy. `npm ci` clears it. */
export const EMPTY_CLUSTER = fileURLToPath(
  new URL('../../node_modules/.cache/fourfold/postgres', import.meta.url),
);

export async function ensureEmptyCluster() {
  if (existsSync(EMPTY_CLUSTER)) return;

  const { openDurablePGlite } = await import('../../dist/libs/database/src/embedded/durable-pglite.js');
  mkdirSync(dirname(EMPTY_CLUSTER), { recursive: true });
  await (await openDurablePGlite(EMPTY_CLUSTER)).close();
  // Each start fills these with zeros, and the default is 128 MB.
  appendFileSync(join(EMPTY_CLUSTER, 'postgresql.conf'), 'shared_buffers = 16MB\n');
}
