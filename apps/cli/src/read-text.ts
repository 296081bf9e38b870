import { getBOMEncoding } from '@exodus/bytes/encoding-browser.js';
import { createReadStream } from 'node:fs';
import { Failure, fileFailure } from './failure.js';
import type { Shell } from './shell.js';

/** A file that Fourfold wrote, which a shell may have saved with a byte-order mark or as UTF-16. `-` is standard input. */
export async function readText(file: string, mostKiB: number, shell: Shell): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of (file === '-'
      ? shell.stdin
      : createReadStream(file)) as AsyncIterable<Buffer>) {
      if ((size += chunk.length) > 1024 * mostKiB)
        throw new Failure(
          `${file} is over ${mostKiB.toLocaleString('en')} KiB, so it is not what is asked for.`,
        );
      chunks.push(chunk);
    }
  } catch (error) {
    throw fileFailure(`read ${file}`, error);
  }
  const bytes = Buffer.concat(chunks);
  return new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8').decode(bytes);
}

export function readCheckpointFile(file: string, shell: Shell): Promise<string> {
  return readText(file, 8, shell);
}
