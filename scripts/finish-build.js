// What the compiler cannot put into dist.

import { PGlite } from '@electric-sql/pglite';
import { chmodSync, writeFileSync } from 'node:fs';
import { EMPTY_CLUSTER } from '../dist/libs/database/src/embedded/durable-pglite.js';

// npx does this only when it first meets a clone, and a build makes the file anew.
chmodSync('dist/apps/cli/src/main.js', 0o755);

const pglite = await PGlite.create();
const archive = await pglite.dumpDataDir('gzip');
await pglite.close();
writeFileSync(EMPTY_CLUSTER, Buffer.from(await archive.arrayBuffer()));
