import { getBOMEncoding } from '@exodus/bytes/encoding-browser.js';
import { createReadStream } from 'node:fs';
import { Failure, fileFailure } from './failure.js';
import { readBytes } from './read-bytes.js';
import type { Shell } from './shell.js';

/** A file that Fourfold wrote, which a shell may have saved with a byte-order mark or as UTF-16. `-` is standard input. */
export async function readText(file: string, mostKiB: number, shell: Shell): Promise<string> {
  const bytes = await readBytes(file === '-' ? shell.stdin : createReadStream(file), (size) => {
    if (size > 1024 * mostKiB)
      throw new Failure(
        `${file} is over ${mostKiB.toLocaleString('en')} KiB, so it is not what is asked for.`,
      );
  }).catch((error: unknown) => Promise.reject(fileFailure(`read ${file}`, error)));
  return new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8').decode(bytes);
}

export function readCheckpointFile(file: string, shell: Shell): Promise<string> {
  return readText(file, 8, shell);
}
