import { applyDecorators, HttpCode } from '@nestjs/common';
import { ApiHeader, ApiOperation, ApiResponse, ApiTags, getSchemaPath } from '@nestjs/swagger';
import { ERROR_STATUS, type ErrorCode, ERRORS, MAX_BATCH_BYTES, type Replies } from '#contract';
import { Access, ACCESS_LEVELS, type AccessLevel } from './access.js';
import { MAX_KEY_LENGTH } from './caller.js';
import { NDJSON } from './output/stream.js';
import { RouteInput } from './input/route-input.js';
import { CSV } from './output/csv.js';
import { EVENT_STREAM } from './output/event-stream.js';
import { HTML } from './output/html.js';
import { STALE_HEADER } from './output/staleness.js';
import type { ToText } from './output/text.js';
import { RouteOptions } from './route-options.js';

export interface EndpointOptions {
  readonly summary: string;
  /** The route's rules, where its fields do not give them. */
  readonly description?: string;
  readonly access: AccessLevel;
  /** Its heading in the API's page. `Admin` unless given. */
  readonly tag?: string;
  readonly status?: number;
  readonly reply: {
    readonly description: string;
    readonly schema?: keyof Replies;
    readonly text?: ToText;
    readonly hasCsv?: boolean;
    readonly hasHtml?: boolean;
    readonly isLines?: boolean;
    /** It is only ever plain text. */
    readonly isText?: boolean;
    /** Server-sent events, whose data has this `schema`. */
    readonly isStream?: boolean;
  };
  /** Besides those that any route, or any route with this access, can answer with. */
  readonly problems?: readonly ErrorCode[];
  /** Whether it takes an `Idempotency-Key`. By default, if it can refuse one. */
  readonly isKeyed?: boolean;
  /** Whether its handler answers from a projection, with a `Projected` value, which may be stale. */
  readonly projected?: boolean;
  /** It takes a larger body. */
  readonly isBatch?: boolean;
  /** A read whose cost has a small bound, whatever the data and the parameters. It skips the `ReadQueue`. */
  readonly isCheap?: boolean;
}

type Content = Record<string, { schema: object }>;

const TEXT = { 'text/plain': { schema: { type: 'string' } } };
const LINES = { [NDJSON]: { schema: { type: 'string' } } };
const TABLE = { [CSV]: { schema: { type: 'string' } } };
const PAGE = { [HTML]: { schema: { type: 'string' } } };
const ETAG = { ETag: header('string', 'Send it back as `If-None-Match`. CSV has none.') };
const REQUEST_ID = { 'X-Request-Id': header('string', 'Names this request in the logs.') };
const RETRY_AFTER = { 'Retry-After': header('integer', 'Seconds to wait.') };
const STALE = {
  [STALE_HEADER]: header('integer', 'Sent only if the answer lacks this many of the latest events.'),
};

const NOT_MODIFIED = ApiResponse({
  status: 304,
  description: 'The reply would have the tag in `If-None-Match`.',
  headers: { ...REQUEST_ID, ...ETAG },
});

const IDEMPOTENCY_KEY = ApiHeader({
  name: 'Idempotency-Key',
  description: 'Makes a retry safe: the same key and request get the first result again.',
  schema: { type: 'string', maxLength: MAX_KEY_LENGTH },
});

/** Who may call a route and what it answers, for the service and for its OpenAPI document at once. */
export function Endpoint(options: EndpointOptions): MethodDecorator {
  const { summary, access, tag = 'Admin', status = 200, reply, problems = [], projected = false } = options;
  const { role, isForPlayers, problems: guarded } = ACCESS_LEVELS[access];
  const isTagged = access === 'reader' && !reply.isStream;
  const page = reply.hasHtml ? PAGE : {};
  const needs = role && !isForPlayers && `A key needs the role \`${role}\` or higher.`;
  const description = [options.description, needs].filter(Boolean).join(' ');

  return applyDecorators(
    Access(access),
    RouteInput,
    HttpCode(status),
    RouteOptions({
      toText: reply.text,
      hasHtml: reply.hasHtml,
      isTagged,
      projected,
      ...(reply.isStream && { queue: 'streams' }),
      ...(options.isCheap && { queue: 'cheapReads' }),
      ...(options.isBatch && { bodyLimit: MAX_BATCH_BYTES }),
    }),
    ...(isTagged ? [NOT_MODIFIED] : []),
    ...((options.isKeyed ?? problems.includes('idempotency-key-reused')) ? [IDEMPOTENCY_KEY] : []),
    ApiOperation({ summary, ...(description && { description }) }),
    ApiTags(tag),
    ApiResponse({
      status,
      description: reply.description + otherFormats(reply),
      headers: { ...REQUEST_ID, ...(projected && STALE), ...(isTagged && ETAG) },
      content: contentOf(reply),
      ...onRequest({ ...(reply.text && TEXT), ...(reply.hasCsv && TABLE), ...page }),
    }),
    ...problemResponses(
      [
        'invalid-request',
        ...guarded,
        ...problems,
        'request-timeout',
        'rate-limited',
        'internal',
        'unavailable',
      ],
      { ...TEXT, ...page },
    ),
  );
}

export function schemaRef(name: keyof Replies): { $ref: string } {
  return { $ref: getSchemaPath(name) };
}

function otherFormats({ text, hasCsv, hasHtml }: EndpointOptions['reply']): string {
  const names = [text && 'text', hasCsv && 'CSV', hasHtml && 'HTML'].filter(
    (name) => typeof name === 'string',
  );
  const list = new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(names);
  return text ? ` Also as ${list}, with \`format\`.` : '';
}

function contentOf({ schema, isLines, isText, isStream }: EndpointOptions['reply']): Content | undefined {
  if (isText) return TEXT;
  return isLines ? LINES : schema && json(isStream ? EVENT_STREAM : 'application/json', schema);
}

/** Formats that are sent only if asked for. Under `content`, a generated client would take any reply for one of them. */
function onRequest(content: Content): object {
  return Object.keys(content).length > 0 ? { 'x-content-on-request': content } : {};
}

function problemResponses(codes: readonly ErrorCode[], otherContent: Content): MethodDecorator[] {
  return [...new Set(codes.map((code) => ERROR_STATUS[code]))].map((status) =>
    ApiResponse({
      status,
      description: codes
        .filter((code) => ERROR_STATUS[code] === status)
        .map((code) => `\`${code}\`: ${ERRORS[code][1]}.`)
        .join('\n\n'),
      headers: { ...REQUEST_ID, ...((status === 429 || status === 503) && RETRY_AFTER) },
      content: json('application/problem+json', 'Problem'),
      ...onRequest(otherContent),
    }),
  );
}

function json(mediaType: string, name: keyof Replies): Content {
  return { [mediaType]: { schema: schemaRef(name) } };
}

function header(type: string, description: string): { description: string; schema: { type: string } } {
  return { description, schema: { type } };
}
