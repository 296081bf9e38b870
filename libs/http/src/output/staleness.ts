import type { FastifyReply } from 'fastify';

export const STALE_HEADER = 'Fourfold-Stale';

/** Unwraps an answer from a read model, and owns up in a header if that was behind the log. */
export function withStaleness<Value>(
  reply: FastifyReply,
  read: { value: Value; eventsBehind: number },
): Value {
  if (read.eventsBehind > 0) reply.header(STALE_HEADER, read.eventsBehind);
  return read.value;
}
