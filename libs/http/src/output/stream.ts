import { Logger } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { Readable } from 'node:stream';

export const NDJSON = 'application/x-ndjson';

/**
 * Sends chunks of whole lines, no faster than the client reads. A failure before the first is answered as a problem.
 * A later one cuts the connection before the end of the chunked encoding, which an HTTP client reports.
 */
export async function sendLines(
  reply: FastifyReply,
  chunks: AsyncGenerator<string>,
  type = NDJSON,
): Promise<void> {
  const first = await chunks.next();
  // Fastify would read the whole stream, with nobody to send it to.
  if (reply.request.method === 'HEAD') await chunks.return(undefined);

  const body = Readable.from(chunks, { objectMode: false });
  if (!first.done) body.unshift(first.value);

  body.on('error', (error) =>
    new Logger('Http').error({ msg: `A reply was cut short: ${String(error)}`, requestId: reply.request.id }),
  );
  // The second header keeps nginx from holding the lines back.
  await reply.type(`${type}; charset=utf-8`).header('X-Accel-Buffering', 'no').send(body);
}
