import { FastifyAdapter } from '@nestjs/platform-fastify';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { randomUUID } from 'node:crypto';
import { parse, v7 as uuidv7 } from 'uuid';
import { InvalidRequest } from './input/invalid-request.js';
import { MAX_BODY_BYTES } from './input/json-body.js';
import { tagReply } from './output/etag.js';
import { answerMalformedRequest, REQUEST_TIMEOUT_MS } from './output/malformed-request.js';
import type { ProblemFilter } from './output/problem.filter.js';
import { chooseFormat } from './output/text.js';

/** Room for the longest name, percent-encoded. */
const MAX_PATH_PARAMETER = 1000;

/** A name in a reply must never be taken for a page or a script. `/docs` and the web app set policies of their own. */
const COMMON_HEADERS = {
  vary: 'Accept, Origin',
  'content-security-policy': "default-src 'none'; frame-ancestors 'none'",
  'x-content-type-options': 'nosniff',
  'x-frame-options': 'DENY',
  'referrer-policy': 'no-referrer',
};

/** Fastify, set up for the conventions that all routes share. */
export function createAdapter(
  problems: ProblemFilter,
  { trustProxy }: { trustProxy: boolean },
): FastifyAdapter {
  const adapter = new FastifyAdapter({
    bodyLimit: MAX_BODY_BYTES,
    requestTimeout: REQUEST_TIMEOUT_MS,
    http: { headersTimeout: REQUEST_TIMEOUT_MS, connectionsCheckingInterval: 1000 },
    // Never the client's own: the id goes into events, which hold no free text.
    // Node draws the bytes of its own UUIDs in bulk, where uuid would ask for them id by id.
    genReqId: () => uuidv7({ random: parse(randomUUID()) }),
    trustProxy: trustProxy && ((_address: string, hop: number) => hop === 0),
    routerOptions: { ignoreTrailingSlash: true, maxParamLength: MAX_PATH_PARAMETER },
    return503OnClosing: false,
    skipMiddie: true,
    clientErrorHandler: answerMalformedRequest,
    frameworkErrors: (_error: Error, request: FastifyRequest, reply: FastifyReply) =>
      problems.answer(
        InvalidRequest.of('path', 'must be percent-encoded UTF-8 of a sensible length'),
        request,
        reply.headers(COMMON_HEADERS),
      ),
  });

  const fastify = adapter.getInstance();
  fastify.decorateRequest('principal', null).decorateRequest('problemCode', null);
  // Nest passes a route's `config` on, and no other option.
  fastify.addHook('onRoute', (route) => {
    route.bodyLimit = route.config?.bodyLimit;
  });
  fastify.addHook('onRequest', (request, reply, done) => {
    reply.header('X-Request-Id', request.id).headers(COMMON_HEADERS);
    // Every body is JSON, whatever it is called, and Fastify refuses a content type that it cannot parse.
    request.headers['content-type'] = undefined;
    done();
  });
  fastify.removeAllContentTypeParsers();
  fastify.addContentTypeParser('*', { parseAs: 'buffer' }, (_request, bytes, done) => done(null, bytes));
  fastify.addHook('preSerialization', chooseFormat);
  fastify.addHook('onSend', tagReply);
  return adapter;
}
