import { closeSync, openSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { CannotOpenDatabase } from '../errors.js';

/**
 * PGlite takes no lock, and two processes in one directory lose data. This lock is the operating system's,
 * so it ends with the process, however that ends. Returns the function that releases it.
 */
export function lockDirectory(directory: string): () => void {
  // A native addon, loaded only when it is needed. It is pinned because 1.6 crashes Node 20.
  const { tryLock } = createRequire(import.meta.url)('fs-native-extensions') as {
    tryLock: (descriptor: number) => boolean;
  };

  const descriptor = openSync(join(directory, 'lock'), 'a');
  if (tryLock(descriptor)) return () => closeSync(descriptor);

  closeSync(descriptor);
  throw new CannotOpenDatabase(
    `The data directory ${directory} is in use by another Fourfold: stop that one, or set FOURFOLD_DATA_DIR.`,
  );
}
