import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { atEnd } from './cleanup.js';
import { EMPTY_CLUSTER } from './empty-cluster.js';

export function temporaryDirectory() {
  const directory = mkdtempSync(join(tmpdir(), 'fourfold-test-'));
  atEnd(() => rmSync(directory, { recursive: true, force: true }));
  return directory;
}

/** A data directory whose embedded database exists. By default it has no tables yet. */
export function dataDirectory(cluster = EMPTY_CLUSTER) {
  const directory = temporaryDirectory();
  cpSync(cluster, join(directory, 'postgres'), { recursive: true });
  return directory;
}
