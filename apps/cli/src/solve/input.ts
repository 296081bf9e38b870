import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding-lite.js';
import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';

const PAUSE_MS = 50;
const MOST_LINES = 100_000;

/** The lines that arrive together. So a file is seen whole, and whoever waits for the answer to a line gets it. */
export async function* linesInBatches(input: Readable): AsyncGenerator<string[]> {
  const lines = createInterface({ input: Readable.from(decode(input)), crlfDelay: Infinity })[
    Symbol.asyncIterator
  ]();

  for (let next = lines.next(); !(await next).done;) {
    const batch: string[] = [];
    while (batch.length < MOST_LINES) {
      const line = await unlessPaused(next);
      if (!line || line.done) break;
      batch.push(line.value);
      next = lines.next();
    }
    yield batch;
  }
}

async function unlessPaused<Value>(coming: Promise<Value>): Promise<Value | undefined> {
  let timer;
  const pause = new Promise<undefined>((resolve) => (timer = setTimeout(resolve, PAUSE_MS, undefined)));
  const value = await Promise.race([coming, pause]);
  clearTimeout(timer);
  return value;
}

async function* decode(input: AsyncIterable<Buffer | string>): AsyncGenerator<string> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  let bytes = Buffer.alloc(0);

  for await (const chunk of input) {
    bytes = Buffer.concat([bytes, Buffer.from(chunk)]);
    // A byte-order mark may arrive a byte at a time.
    if (!decoder && bytes.length < 2) continue;
    decoder ??= new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8');
    yield decoder.decode(bytes, { stream: true });
    bytes = Buffer.alloc(0);
  }
  yield bytes.toString();
}
