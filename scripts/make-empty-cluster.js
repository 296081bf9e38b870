import { PGlite } from '@electric-sql/pglite';
import { writeFileSync } from 'node:fs';
import { EMPTY_CLUSTER } from '../dist/libs/database/src/embedded/durable-pglite.js';

const pglite = await PGlite.create();
const archive = await pglite.dumpDataDir('gzip');
await pglite.close();
writeFileSync(EMPTY_CLUSTER, Buffer.from(await archive.arrayBuffer()));
