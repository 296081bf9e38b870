import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding-lite.js';
import { pipeline, Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { CannotImport } from './cannot-import.js';

/** Far more than any event needs. */
const LONGEST_LINE = 1_000_000;

const GZIP = '1f8b';

export interface Line {
  /** As an editor counts, with the blank ones. */
  readonly number: number;
  readonly text: string;
  /** Before it was trimmed. The trimmed text keeps all of that in memory. */
  readonly length: number;
}

/** The lines that are not blank, trimmed, a batch at a time, however the file has been packed or encoded. */
export async function* readLines(file: AsyncIterable<Buffer>): AsyncGenerator<Line[]> {
  let [number, rest] = [0, ''];
  const numbered = (texts: string[]): Line[] =>
    texts
      .map((text) => ({ number: ++number, text: text.trim(), length: text.length }))
      .filter(({ text }) => text !== '');

  try {
    for await (const chunk of decode(file)) {
      const texts = chunk.split('\n');
      texts[0] = rest + String(texts[0]);
      rest = texts.pop() ?? '';
      yield numbered(texts);
      if (rest.length > LONGEST_LINE)
        throw CannotImport.at(number + 1, 'is too long to be part of an export');
    }
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw code?.startsWith('Z_')
      ? CannotImport.at(number + 1, `cannot be unpacked: the gzip file is cut or damaged (${message})`)
      : error;
  }
  yield numbered([rest]);
}

async function* decode(file: AsyncIterable<Buffer>): AsyncGenerator<string> {
  const { start, bytes } = await peek(file);
  if (start.toString('hex', 0, 2) === GZIP) {
    yield* decode(pipeline(Readable.from(bytes), createGunzip(), () => undefined));
    return;
  }

  const decoder = new TextDecoder(getBOMEncoding(start) ?? 'utf-8');
  for await (const chunk of bytes) yield decoder.decode(chunk, { stream: true });
  yield decoder.decode();
}

/** At least the first two bytes, and still all of the bytes. */
async function peek(file: AsyncIterable<Buffer>): Promise<{ start: Buffer; bytes: AsyncIterable<Buffer> }> {
  const chunks = file[Symbol.asyncIterator]();
  let start = Buffer.alloc(0);
  for (let next; start.length < 2 && !(next = await chunks.next()).done;)
    start = Buffer.concat([start, next.value]);

  async function* bytes(): AsyncGenerator<Buffer> {
    yield start;
    yield* { [Symbol.asyncIterator]: () => chunks };
  }
  return { start, bytes: bytes() };
}
