import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { atEnd } from './cleanup.js';

export function temporaryDirectory() {
  const directory = mkdtempSync(join(tmpdir(), 'fourfold-test-'));
  atEnd(() => rmSync(directory, { recursive: true, force: true }));
  return directory;
}
