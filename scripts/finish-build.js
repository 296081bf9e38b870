// What the compiler cannot put into dist.

import { PGlite } from '@electric-sql/pglite';
import { chmodSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { create } from 'tar';
import { EMPTY_CLUSTER } from '../dist/libs/database/src/embedded/durable-pglite.js';

// npx does this only when it first meets a clone, and a build makes the file anew.
chmodSync('dist/apps/cli/src/main.js', 0o755);

// It is shut down before it is packed, so that a first start has no crash to recover from.
const cluster = mkdtempSync(join(tmpdir(), 'fourfold-cluster-'));
await (await PGlite.create(cluster)).close();
await create({ file: EMPTY_CLUSTER, cwd: cluster, gzip: true, portable: true, strict: true }, ['.']);
rmSync(cluster, { recursive: true });
