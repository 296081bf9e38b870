import { beforeAll, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { once } from 'node:events';
import { Agent, request } from 'node:http';
import { ERROR_STATUS } from '#contract';
import { verified } from '../support/admin.js';
import { atEnd } from '../support/cleanup.js';
import { ADMIN_TOKEN, FIRST_WINS, startService } from '../support/service.js';
import { sized } from '../support/sized.js';

const REQUESTS_A_ROUTE = sized(24, 120);

const NASTY = [
  ...[
    '',
    ' ',
    '\0',
    'a\0b',
    '\ud800',
    '\uffff',
    '..',
    '%',
    "'; DROP TABLE events; --",
    '__proto__',
    'x'.repeat(3000),
  ],
  ...[
    '0',
    '-1',
    '1e400',
    '2147483648',
    '9007199254740993',
    '9'.repeat(15),
    '9'.repeat(400),
    'NaN',
    '0x10',
    '٤',
  ],
  ...[
    '0000-00-00',
    '9999-12-31',
    '0001-01-01T00:00+23:59',
    '2026-02-30',
    '253402300799999',
    '7x6x4',
    '99999x99999x99999',
  ],
  ...['points_', `${'9'.repeat(14)}_00000000-0000-0000-0000-000000000000`, `1:${'0'.repeat(64)}`],
];

const agent = new Agent({ keepAlive: true });
let service, document, ola, jan;

beforeAll(async () => {
  service = await startService();
  atEnd(() => agent.destroy());
  document = (await service.request('GET /openapi.json')).body;
  [ola, jan] = [await service.register(), await service.register()];
  await service.play(ola, jan, FIRST_WINS);
});

const schemaOf = (schema) =>
  document.components.schemas[(schema.allOf?.[0] ?? schema).$ref?.split('/').at(-1)] ?? schema;

/** Often a value that fits, so that the rest of a request gets past the first check. */
function valueFor(reference, known) {
  const schema = schemaOf(reference);
  const fitting = schema.properties
    ? objectFor(schema, known)
    : schema.type === 'integer'
      ? fc.oneof(fc.integer({ min: 1, max: 7 }), fc.maxSafeInteger(), fc.constantFrom(1e21, 1e308, -0))
      : fc.constantFrom(...(schema.enum ?? (schema.type === 'boolean' ? [true, false] : known)));
  return fc.oneof(
    { arbitrary: fitting, weight: 3 },
    fc.constantFrom(...NASTY),
    fc.string({ unit: 'binary' }),
    fc.jsonValue(),
  );
}

function objectFor({ properties = {} }, known) {
  const fields = Object.entries(properties).map(([name, schema]) => [
    name,
    fc.option(valueFor(schema, known), { nil: undefined, freq: 2 }),
  ]);
  return fc.record(Object.fromEntries(fields));
}

const encoded = (value) =>
  encodeURIComponent((typeof value === 'string' ? value : JSON.stringify(value)).toWellFormed());

function requestFor(template, { parameters = [], requestBody }, known, token) {
  const of = (place) => parameters.filter((parameter) => parameter.in === place);
  const rawText = fc.constantFrom('%', '%00', '%ff', '%c0%af', '%ed%a0%80', '+', ';', '[]');
  const query = fc.tuple(
    ...of('query').map(({ name, schema }) =>
      fc.oneof(
        { arbitrary: fc.constant([]), weight: 2 },
        valueFor(schema, known).map((value) => `${name}=${encoded(value)}`),
      ),
    ),
    fc.oneof(
      { arbitrary: fc.constant([]), weight: 9 },
      rawText.map((text) => `${of('query')[0]?.name}=${text}`),
      rawText,
    ),
  );
  const segments = fc.tuple(
    ...of('path').map(({ name }) =>
      fc.oneof(
        { arbitrary: fc.constantFrom(...(name === 'id' ? known.slice(0, 3) : known)), weight: 5 },
        valueFor({}, known).map(encoded),
        rawText,
      ),
    ),
  );
  const headerText = fc.string({
    unit: fc
      .integer({ min: 32, max: 255 })
      .filter((code) => code !== 127)
      .map(String.fromCharCode),
  });
  const headers = fc.dictionary(
    fc.constantFrom(
      'accept',
      'content-type',
      'content-encoding',
      'idempotency-key',
      'if-none-match',
      'last-event-id',
      'x-forwarded-for',
      'origin',
      'range',
    ),
    fc.oneof(headerText, fc.constantFrom('text/csv', 'text/plain;q=x', '*', '9'.repeat(15))),
    { maxKeys: 2 },
  );
  const fields = objectFor(schemaOf(requestBody?.content['application/json'].schema ?? {}), known);
  const body = fc.oneof(
    { arbitrary: fields.map((value) => JSON.stringify(value)), weight: 8 },
    fc.json(),
    fc.uint8Array().map(Buffer.from),
    fc.constantFrom(
      '['.repeat(8000) + ']'.repeat(8000),
      `${'{"clock":'.repeat(1500)}1${'}'.repeat(1500)}`,
      '{"__proto__": {"terms": 1}}',
      '{"terms": 1}',
    ),
  );
  const authorization = fc.oneof({ arbitrary: fc.constant(`Bearer ${token}`), weight: 19 }, headerText);

  return fc.record({ query, segments, headers, body, authorization }).map((parts) => ({
    path: `${template.replace(/{(\w+)}/g, (_, name) => parts.segments[of('path').findIndex((parameter) => parameter.name === name)])}?${parts.query.flat().join('&')}`,
    headers: {
      ...parts.headers,
      authorization: parts.authorization,
      'content-length': Buffer.byteLength(parts.body),
    },
    body: parts.body,
  }));
}

async function send(method, { path, headers, body }) {
  const { hostname, port } = new URL(service.url);
  const [response] = await once(
    request({ hostname, port, method, path, headers, agent }).end(body),
    'response',
  );
  const type = String(response.headers['content-type']);
  const text = type.includes('event-stream')
    ? void response.destroy()
    : Buffer.concat(await response.toArray()).toString();
  return { status: response.statusCode, problem: type.includes('problem') ? JSON.parse(text) : undefined };
}

it('no malformed input to any route gets a 500, or leaves a store that does not verify', async () => {
  const statuses = new Set();

  for (const [template, methods] of Object.entries(document.paths)) {
    for (const [method, operation] of Object.entries(methods)) {
      const [caller, other] = [await service.register(), await service.register()];
      const games = [
        await other.createGame(),
        await service.play(caller, other, [1, 2]),
        await service.play(other, caller, FIRST_WINS),
      ];
      const known = [...games.map(({ id }) => id), other.id, encoded(other.name), 'games', '2026-01-01', '1'];
      const requests = requestFor(
        template,
        operation,
        known,
        template.includes('/admin/') ? ADMIN_TOKEN : caller.token,
      );

      const isAnswered = fc.asyncProperty(requests, async (asked) => {
        const { status, problem } = await send(method.toUpperCase(), asked);
        expect({ template, status: status < 500 ? 'under 500' : status }).toEqual({
          template,
          status: 'under 500',
        });
        if (problem) expect(ERROR_STATUS[problem.code]).toBe(status);
        statuses.add(status);
      });
      await fc.assert(isAnswered, {
        numRuns: /verify$|analysis/.test(template) ? REQUESTS_A_ROUTE / 6 : REQUESTS_A_ROUTE,
      });
    }
  }

  expect([...statuses]).toEqual(expect.arrayContaining([200, 201, 400, 401, 404, 409, 422]));
  expect((await verified(service.admin)).findings).toEqual([]);
}, 180_000);
