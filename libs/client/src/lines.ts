import { ConnectionError } from './errors.js';
import { reasonOf } from './transport.js';

export type Bytes = ReadableStream<Uint8Array<ArrayBuffer>>;

/** The whole lines of a reply, a batch at a time. */
export async function* linesOf(body: Bytes, signal?: AbortSignal): AsyncGenerator<string[]> {
  const reader = body.pipeThrough(new TextDecoderStream(), { signal }).getReader();
  let rest = '';
  try {
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      const lines = (rest + chunk.value).split('\n');
      rest = lines.pop() ?? '';
      if (lines.length > 0) yield lines;
    }
  } finally {
    await reader.cancel().catch(() => undefined);
  }
}

/** The same, but it throws unless the last is of the `kind` that ends such a reply. */
export async function* readLines(
  body: Bytes,
  lastKind: string,
  signal?: AbortSignal,
): AsyncGenerator<string[]> {
  let last = '{}';
  try {
    for await (const lines of linesOf(body, signal)) {
      last = lines.at(-1) ?? last;
      yield lines;
    }
    const { kind, message } = JSON.parse(last) as { kind?: string; message?: string };
    if (kind === 'damage') throw new Error(`the store is damaged. ${String(message).replace(/\.$/, '')}`);
    if (kind !== lastKind) throw new Error(`it has no ${lastKind}`);
  } catch (cause) {
    signal?.throwIfAborted();
    throw new ConnectionError(`The reply from Fourfold was cut short: ${reasonOf(cause)}.`, { cause });
  }
}
