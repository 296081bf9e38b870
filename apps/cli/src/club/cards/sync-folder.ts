import { closeSync, fsyncSync, openSync } from 'node:fs';

/** A new file outlasts a power cut only once its name does. Windows cannot sync a folder. */
export function syncFolder(folder: string): void {
  if (process.platform === 'win32') return;
  const descriptor = openSync(folder, 'r');
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}
