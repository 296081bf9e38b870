import type { FastifyReply, FastifyRequest } from 'fastify';
import { hash } from 'node:crypto';

/**
 * Fastify's `onSend` hook. The tag is a hash of the body, so it holds on every node and through a rebuild.
 * Not @fastify/etag, which would hash the reply to every move too.
 */
export function tagReply(
  request: FastifyRequest,
  reply: FastifyReply,
  body: unknown,
  done: (error: null, body: unknown) => void,
): void {
  if (isTagged(request) && reply.statusCode === 200 && typeof body === 'string') {
    const tag = hash('sha256', body, 'base64url').slice(0, 22);
    reply.header('ETag', `"${tag}"`).header('Cache-Control', 'no-cache');
    if (isKnown(tag, request)) reply.status(304).removeHeader('content-type');
  }
  // Node sends no body with a 304.
  done(null, body);
}

function isTagged(request: FastifyRequest): boolean {
  return request.method !== 'POST' && request.routeOptions.config.isTagged === true;
}

/** A proxy that compresses makes the tag weak, and a person with curl may lose its quotes. */
function isKnown(tag: string, { headers }: FastifyRequest): boolean {
  const known = (headers['if-none-match'] ?? '').split(',').map((text) => text.trim().replace(/^W\/|"/g, ''));
  return known.includes('*') || known.includes(tag);
}
