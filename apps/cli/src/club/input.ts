import { createReadStream, statSync } from 'node:fs';
import type { Readable } from 'node:stream';
import { decode, requireSize, UnreadableFile } from '#sheets';
import { Failure, fileFailure } from '../failure.js';
import { readBytes } from '../read-bytes.js';
import type { Shell } from '../shell.js';

export interface SheetSource {
  /** `-` is standard input. */
  readonly file: string;
  readonly encoding?: string;
  readonly mostBytes: number;
}

export async function readSheet<Sheet>(
  { file, encoding, mostBytes }: SheetSource,
  shell: Shell,
  read: (text: string) => Sheet,
): Promise<Sheet> {
  try {
    const input = file === '-' ? shell.stdin : open(file, mostBytes);
    return read(decode(await readBytes(input, (size) => requireSize(size, mostBytes)), encoding));
  } catch (error) {
    if (!(error instanceof UnreadableFile)) throw fileFailure(`read ${file}`, error);
    const advice =
      error.code === 'not-in-encoding' ? ' Or name its encoding, like --encoding windows-1250.' : '';
    throw new Failure(error.message + advice);
  }
}

function open(file: string, mostBytes: number): Readable {
  const stats = statSync(file);
  if (stats.isDirectory()) throw new Failure(`${file} is a folder. Name a file.`);
  requireSize(stats.size, mostBytes);
  return createReadStream(file);
}
