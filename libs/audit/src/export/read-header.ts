import { createReadStream } from 'node:fs';
import type { ExportHeader, Head } from '#contract';
import { CannotImport } from './cannot-import.js';
import { parseObject } from './export-check.js';
import { FORMAT } from './format.js';
import { readLines } from './read-lines.js';

/**
 * Nothing, if the file holds no export. Nothing is checked. Where the header names no head, as an earlier release's does
 * not, it is that of the last event that can be read.
 */
export async function readHeader(file: string): Promise<(ExportHeader & { head: Head }) | undefined> {
  let header: ExportHeader | undefined;
  let last: Head = { position: 0, hash: '' };
  const bytes = createReadStream(file, { highWaterMark: 16_384 });
  try {
    for await (const lines of readLines(bytes)) {
      for (const { text } of lines) {
        const fields = parseObject(text);
        if (!header && fields?.format !== FORMAT) return undefined;
        header ??= fields as unknown as ExportHeader;
        if (header.head) return { ...header, head: header.head };
        if (fields?.kind === 'event') last = { position: Number(fields.position), hash: String(fields.hash) };
      }
    }
  } catch (error) {
    if (!(error instanceof CannotImport)) throw error;
  } finally {
    bytes.destroy();
  }
  return header && { ...header, head: last };
}
