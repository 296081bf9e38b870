import { beforeAll, describe, expect, it } from '@jest/globals';
import { connect } from 'node:net';
import { ADMIN_TOKEN, FIRST_WINS, startService } from '../support/service.js';

let service, ola, jan;

beforeAll(async () => {
  service = await startService();
  [ola, jan] = [await service.register('Ola'), await service.register('Jan')];
});

async function move(body, headers) {
  const { id } = await service.play(ola, jan);
  return service.request(`POST /v1/games/${id}/moves`, { as: ola, body, headers });
}

describe('input as people type it', () => {
  it.each([
    ['a number in quotes', '{"column": " 4 "}'],
    ['a number with a point', '{"column": 4.0}'],
    ['a byte-order mark', '\ufeff{"column": 4}\r\n'],
    ['UTF-16, as PowerShell saves it', Buffer.from('\ufeff{"column": 4}', 'utf16le')],
    ['big-endian UTF-16', Buffer.from('\ufeff{"column": 4}', 'utf16le').swap16()],
    ['null for an optional field', '{"column": 4, "expectedVersion": null}'],
  ])('works with %s', async (_, body) => {
    expect((await move(body)).body.moves).toEqual([4]);
  });

  it.each([undefined, 'application/x-www-form-urlencoded', 'text/plain', 'json', 'application/json;;'])(
    'works with the content type %s',
    async (type) => {
      expect((await move(Buffer.from('{"column": 4}'), type && { 'content-type': type })).body.moves).toEqual(
        [4],
      );
    },
  );

  it.each([undefined, '', ' \n', '{}'])('works with the body %j where nothing is required', async (body) => {
    const headers = { 'content-type': 'application/json' };

    expect((await service.request('POST /v1/games', { as: ola, body, headers })).status).toBe(201);
  });

  it('works with any case and stray spaces in words and ids', async () => {
    const { body } = await service.request('POST /v1/games', {
      as: ola,
      body: { color: ' Green ', rated: 'FALSE' },
    });

    expect(body).toMatchObject({ first: 'green', rated: false });
    expect((await service.anyone.game(` ${body.id.toUpperCase()}`)).id).toBe(body.id);
    expect((await service.request('GET /v1/games/?status=WAITING&limit=1')).body.items[0].id).toBe(body.id);
  });

  it('reads a body the same way each time that it comes, in any game', async () => {
    for (const column of [4, 5, 4, 5]) expect((await move({ column })).body.moves).toEqual([column]);
    for (const body of ['{"column": 4.5}', '{"column": 4.5}', '', undefined])
      expect((await move(body)).status).toBe(400);

    const { id } = await service.play(ola, jan);
    const body = { column: 4, expectedVersion: 2 };
    const send = (as) => service.request(`POST /v1/games/${id}/moves`, { as, body });
    expect([(await send(ola)).status, (await send(jan)).body.code]).toEqual([200, 'version-conflict']);
  });

  it('takes an empty parameter as an absent one', async () => {
    expect((await service.request('GET /v1/games?status=&player=&from=&limit=&cursor=')).status).toBe(200);
  });
});

describe('input that does not fit', () => {
  const notWhole = 'column must be a whole number.';
  const notAnObject = 'body must be a JSON object, like {"field": "value"}.';

  it.each([
    ['{}', 'column', 'column is required: a whole number.'],
    ['{"column": 4.5}', 'column', notWhole],
    ['{"column": true}', 'column', notWhole],
    ['{"column": ""}', 'column', notWhole],
    ['{"column": "0x4"}', 'column', notWhole],
    ['{"column": [4]}', 'column', notWhole],
    ['{"column": 1e999}', 'column', notWhole],
    [
      '{"column": 4, "expectedVersion": -1}',
      'expectedVersion',
      'expectedVersion must be a whole number from 0.',
    ],
    ['{"column": 4, "row": 1}', 'row', '"row" is not a field here. Use: expectedVersion, column.'],
    [
      '{"column": 4, "__proto__": {}}',
      '__proto__',
      '"__proto__" is not a field here. Use: expectedVersion, column.',
    ],
    [
      '{"column": 4, "\\u001b[2J": 1}',
      '\ufffd[2J',
      '"\ufffd[2J" is not a field here. Use: expectedVersion, column.',
    ],
    ['column=4', 'body', notAnObject],
    ['[4]', 'body', notAnObject],
    ['null', 'body', notAnObject],
    [Buffer.from('\ufeff{"column": "\ud800"}', 'utf16le'), 'body', 'body must be encoded as UTF-8.'],
    [Buffer.from('{"column": "\xb3"}', 'latin1'), 'body', 'body must be encoded as UTF-8.'],
  ])('is told what would: %s', async (body, field, message) => {
    expect((await move(body)).body).toMatchObject({
      code: 'invalid-request',
      detail: message,
      errors: [{ field, message }],
    });
  });

  it('is told of each field at once', async () => {
    const { body } = await service.request('POST /v1/games', {
      as: ola,
      body: { color: 'blue', rated: 1, opponent: ' ' },
    });

    expect(body.errors).toEqual([
      { field: 'rated', message: 'rated must be true or false.' },
      { field: 'color', message: 'color must be one of: red, green.' },
      { field: 'opponent', message: 'opponent must be the id or the name of a player.' },
    ]);
  });

  it.each([
    ['/v1/games?limit=501', 'limit'],
    ['/v1/games?to=2030', 'to'],
    ['/v1/games?status=won', 'status'],
    ['/v1/games?from=yesterday', 'from'],
    ['/v1/games?cursor=%00', 'cursor'],
    ['/v1/rankings?format=xml', 'format'],
    ['/v1/players/Ola?verbose=1', 'verbose'],
    ['/v1/players/%ff', 'path'],
  ])('in %s names %s', async (path, field) => {
    expect((await service.request(`GET ${path}`)).body).toMatchObject({ status: 400, errors: [{ field }] });
  });

  it.each(['games?cursor=', 'rankings?cursor=points_'])(
    'in a forged cursor, as %s, is harmless',
    async (list) => {
      expect((await service.request(`GET /v1/${list}${'9'.repeat(14)}_${ola.id}`)).status).toBe(200);
    },
  );

  it('is told of a parameter given twice', async () => {
    expect((await service.request('GET /v1/games?limit=1&limit=2')).body.detail).toBe(
      'limit is given more than once.',
    );
  });

  it('is refused where a route takes no body', async () => {
    const { body } = await service.request('POST /v1/admin/projections/games/rebuild', {
      as: { token: ADMIN_TOKEN },
      body: { now: true },
    });

    expect(body.detail).toBe('"now" is not a field here. There are none.');
  });

  it.each([
    [
      'a letter that curl has not percent-encoded',
      'GET /v1/games?player=Łukasz HTTP/1.1',
      400,
      'invalid-request',
    ],
    ['headers over the limit', `GET /v1/games HTTP/1.1\r\nCookie: ${'x'.repeat(17_000)}`, 413, 'too-large'],
  ])('is a problem even where it is not HTTP: %s', async (_, head, status, code) => {
    const socket = connect(new URL(service.url).port, '127.0.0.1').setEncoding('utf8');
    socket.write(`${head}\r\nHost: x\r\n\r\n`);

    const [headers, body] = (await socket.toArray()).join('').split('\r\n\r\n');

    expect(headers).toMatch(new RegExp(`^HTTP/1.1 ${status} [^]*application/problem\\+json[^]*X-Request-Id`));
    expect(JSON.parse(body)).toMatchObject({ status, code });
  });

  it('is refused however deep it nests', async () => {
    expect((await move(`{"column": ${'['.repeat(8000)}${']'.repeat(8000)}}`)).status).toBe(400);
  });

  it.each([
    ['{"constructor": 1}', 'constructor'],
    ['{"terms": null}', 'terms'],
    ['{"rows": {"constructor": 1}}', 'rows'],
    ['{"clock": [{"initialSeconds": 1}]}', 'clock'],
    ['{"clock": {"initialSeconds": 1, "constructor": 1}}', 'clock.constructor'],
    ['{"rows": "many", "clock": {"initialSeconds": null}}', 'clock.initialSeconds'],
  ])('in %s names only %s', async (body, field) => {
    const { body: problem } = await service.request('POST /v1/games', { as: ola, body });

    expect(problem).toMatchObject({ status: 400, errors: [{ field }] });
  });

  it('is refused for an Idempotency-Key over 255 characters', async () => {
    const { body } = await move({ column: 4 }, { 'idempotency-key': 'k'.repeat(256) });

    expect(body.errors).toEqual([
      { field: 'Idempotency-Key', message: 'Idempotency-Key must be at most 255 characters long.' },
    ]);
  });

  it('is refused over 16 KiB, and not at it', async () => {
    expect((await move('{"column": 4}'.padEnd(16_384))).status).toBe(200);
    expect((await move('{"column": 4}'.padEnd(16_385))).body).toMatchObject({
      status: 413,
      code: 'too-large',
    });
  });

  it.each(['GET /v1/nothing', 'DELETE /v1/games'])('in %s is a problem too', async (line) => {
    const { body, headers } = await service.request(line);

    expect(body).toMatchObject({ status: 404, code: 'not-found' });
    expect(headers).toHaveProperty('x-request-id');
  });
});

describe('text for curl', () => {
  const asText = { headers: { accept: 'text/plain' } };

  it('draws the board after a move', async () => {
    const { id } = await service.play(ola, jan, [2], { columns: 4, rows: 2 });

    const { body, headers } = await service.request(`POST /v1/games/${id}/moves?format=TEXT`, {
      as: jan,
      body: { column: 2 },
    });

    expect(headers['content-type']).toBe('text/plain; charset=utf-8');
    expect(body.split('\n')).toEqual([
      `Game ${id}`,
      '| . G . . |',
      '| . R . . |',
      '  1 2 3 4',
      'Jan (green) dropped a disc in column 2. Ola (red) to move.',
      '',
    ]);
  });

  it('gives an error as its sentence', async () => {
    expect(await move({ column: 8 }, asText.headers)).toMatchObject({
      status: 422,
      body: 'There is no column 8. Choose one from 1 to 7.\n',
    });
  });

  it('gives the ranking as a table', async () => {
    expect((await service.request('GET /v1/rankings', asText)).body).toBe('Nothing to list.\n');
    await service.play(ola, jan, FIRST_WINS);

    expect((await service.request('GET /v1/rankings', asText)).body.split('\n')).toEqual([
      '  Rank  Points  Played    Wins   Draws  Losses  Rating  Player',
      '     1       3       1       1       0       0  1662.3  Ola',
      '     2       0       1       0       0       1  1337.7  Jan',
      '',
    ]);
  });

  it('gives a list as a line for each item', async () => {
    const { id, events } = await ola.createGame({ columns: 3, rows: 3 });

    expect((await service.request('GET /v1/games?limit=1', asText)).body).toMatch(
      new RegExp(
        `^${id}  waiting    Ola \\(red\\) is waiting for an opponent.\nThere is more: add cursor=\\S+\n$`,
      ),
    );
    expect((await service.request(`GET /v1/games/${id}/events`, asText)).body).toBe(
      `  1  ${events[0].at}  ${events[0].message}\n`,
    );
    expect((await service.request('GET /v1/games?status=cancelled', asText)).body).toBe('Nothing to list.\n');
  });

  it.each([
    ['application/json, text/plain, */*', '', 'application/json'],
    ['application/json;q=0.5, text/plain', '', 'text/plain'],
    ['text/plain, */*', '', 'text/plain'],
    ['text/plain;q=0.1, */*', '', 'application/json'],
    ['text/plain;q=0', '', 'application/json'],
    ['text/plain, application/json', '', 'application/json'],
    ['Text/Plain; charset=utf-8', '', 'text/plain'],
    ['text/*', '', 'application/json'],
    ['text/csv, application/problem+json', '', 'text/csv'],
    ['application/problem+json, text/plain;q=0.5', '', 'application/json'],
    ['application/*', '', 'application/json'],
    ['application/*, text/plain;q=0.5', '', 'application/json'],
    ['application/*, text/csv;q=0.5', '', 'application/json'],
    ['text/plain', '?format=json', 'application/json'],
  ])('with Accept: %s and %j is answered as %s', async (accept, query, type) => {
    const { headers } = await service.request(`GET /v1/rankings${query}`, { headers: { accept } });

    expect(headers['content-type']).toBe(`${type}; charset=utf-8`);
  });
});
