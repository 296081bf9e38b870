import { createReadStream, statSync } from 'node:fs';
import type { Readable } from 'node:stream';
import { type FileForm, fileText, quoted, requireSize, UnreadableFile } from '#sheets';
import { Failure, fileFailure } from '../failure.js';
import { readBytes } from '../read-bytes.js';
import type { Shell } from '../shell.js';

export interface SheetSource extends FileForm {
  /** `-` is standard input. */
  readonly file: string;
  readonly mostBytes: number;
}

export async function readSheet<Sheet>(
  { file, mostBytes, ...form }: SheetSource,
  shell: Shell,
  read: (text: string) => Sheet,
): Promise<Sheet> {
  try {
    const input = file === '-' ? shell.stdin : open(file, mostBytes);
    const bytes = await readBytes(input, (size) => requireSize(size, mostBytes));
    return read(await fileText(bytes, mostBytes, form));
  } catch (error) {
    if (!(error instanceof UnreadableFile)) throw fileFailure(`read ${file}`, error);
    throw new Failure(error.message + adviceOn(error));
  }
}

function adviceOn({ code, choices }: UnreadableFile): string {
  if (code === 'not-in-encoding') return ' Or name its encoding, like --encoding windows-1250.';
  if (code === 'unclear-sheet') return ' Name one with --sheet.';
  if (code !== 'unclear-name') return '';
  return ` Give the headings that make the name, in its order, with --name-columns. There are: ${choices.map(quoted).join(', ')}.`;
}

function open(file: string, mostBytes: number): Readable {
  const stats = statSync(file);
  if (stats.isDirectory()) throw new Failure(`${file} is a folder. Name a file.`);
  requireSize(stats.size, mostBytes);
  return createReadStream(file);
}
