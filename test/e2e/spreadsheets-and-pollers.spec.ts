import { beforeAll, describe, expect, it } from '@jest/globals';
import { FIRST_WINS, startService } from '../support/service.js';

const ORIGIN = 'https://dash.example';

let service, zofia, formula, game;

beforeAll(async () => {
  service = await startService({ FOURFOLD_CORS_ORIGINS: `https://other.example, ${ORIGIN.toUpperCase()}/` });
  [zofia, formula] = [await service.register('Żółć; "Łódź"'), await service.register('=1+1')];
  game = await service.play(zofia, formula, FIRST_WINS);
});

const bytesOf = async (path, headers) =>
  Buffer.from(await (await fetch(service.url + path, { headers })).arrayBuffer()).toString();

describe('CSV', () => {
  it('has a byte-order mark, CRLF, Polish letters, and a formula as text', async () => {
    expect(await bytesOf('/v1/rankings', { accept: 'text/csv' })).toBe(
      '\uFEFFrank,playerId,name,points,played,wins,draws,losses,winRate,streak,bestStreak,rating,ratingDeviation,provisional,suspended\r\n' +
        `1,${zofia.id},"Żółć; ""Łódź""",3,1,1,0,0,1,1,1,1662.3,290.3,true,false\r\n` +
        `2,${formula.id},'=1+1,0,1,0,0,1,0,0,0,1337.7,290.3,true,false\r\n`,
    );
  });

  it('has semicolons and decimal commas in that dialect', async () => {
    expect(await bytesOf('/v1/rankings?format=CSV&dialect=semicolon')).toContain(
      `\r\n2;${formula.id};'=1+1;0;1;0;0;1;0;0;0;1337,7;290,3;true;false\r\n`,
    );
  });

  it('lists games too, as a download', async () => {
    const { headers, body } = await service.request('GET /v1/games?format=csv&status=finished');

    expect(headers).toMatchObject({
      'content-type': 'text/csv; charset=utf-8',
      'content-disposition': 'attachment; filename="games.csv"',
    });
    expect(body.split('\r\n')).toEqual([
      'id,status,columns,rows,connect,rated,voided,first,redId,redName,greenId,greenName,winner,reason,moveCount,moves,createdAt,finishedAt,initialSeconds,incrementSeconds,rematchOf,computer,recorded,tournamentId,corrects,correctedBy,openingDiscs,maxSeconds,redBot,greenBot',
      `${game.id},finished,7,6,4,true,false,red,${zofia.id},"Żółć; ""Łódź""",${formula.id},'=1+1,red,line,7,1 2 1 2 1 2 1,${game.createdAt},${game.finishedAt},,,,,false,,,,0,,false,false`,
      '',
    ]);
  });

  it('keeps a name text even when it is opened with the other separator', async () => {
    await (await service.register('a;=1+1,"@b - c')).createGame();

    expect(await bytesOf('/v1/games?format=csv&status=waiting')).toContain(`"a;'=1+1,""'@b - c"`);
  });

  it('is not sent to a client that prefers text, and has headers alone for HEAD', async () => {
    expect(await bytesOf('/v1/rankings', { accept: 'text/csv;q=0.5, text/plain' })).toMatch(/^ +Rank/);
    expect(await service.request('HEAD /v1/games?format=csv')).toMatchObject({
      status: 200,
      body: '',
      headers: { 'content-type': 'text/csv; charset=utf-8' },
    });
  });

  it('answers a mistake as a problem', async () => {
    expect((await service.request('GET /v1/games?format=csv&player=Nobody')).body.code).toBe(
      'player-not-found',
    );
  });
});

describe('a poller', () => {
  const poll = (tag, line = 'GET /v1/rankings') =>
    service.request(line, { headers: { 'if-none-match': tag, 'cache-control': 'max-age=0' } });

  it('gets 304 until what it would be sent changes', async () => {
    const { etag } = (await service.request('GET /v1/rankings')).headers;
    await service.play(zofia, formula, [4]);

    expect(await poll(etag)).toMatchObject({ status: 304, body: '', headers: { etag } });
    expect([
      (await poll(`"other", W/${etag}`)).status,
      (await poll(etag, 'HEAD /v1/rankings')).status,
    ]).toEqual([304, 304]);
    expect((await poll(etag, 'GET /v1/rankings?format=text')).status).toBe(200);

    await zofia.rename('Zofia');
    expect(await poll(etag)).toMatchObject({
      status: 200,
      headers: { etag: expect.not.stringContaining(etag), 'cache-control': 'no-cache' },
    });
  });

  it('gets no tag with an error, and no 304 for a command', async () => {
    expect((await poll('*', 'GET /v1/players/Nobody')).status).toBe(404);
    expect(
      (await service.request('POST /v1/games', { as: zofia, headers: { 'if-none-match': '*' } })).status,
    ).toBe(201);
  });

  it.each(['points', 'rating'])(
    'that pages through a changing ranking by %s meets everybody whose figure is unchanged once',
    async (sort) => {
      const players = [];
      for (let pairs = 0; pairs < 5; pairs++) {
        players.push(await service.register(), await service.register());
        await service.play(...players.slice(-2), FIRST_WINS);
      }
      const seen = [];

      for (let page = { next: undefined }; page.next !== null;) {
        page = await zofia.ranking({ sort, limit: 2, cursor: page.next });
        seen.push(...page.items.map(({ player }) => player.id));
        await service.play(...(seen.length % 4 ? [formula, zofia] : [zofia, formula]), FIRST_WINS);
      }

      expect(seen.filter((id) => players.some((player) => player.id === id)).sort()).toEqual(
        players.map(({ id }) => id),
      );
    },
  );
});

describe('a page from another origin', () => {
  it('may read, tags and errors included, if the setting names it', async () => {
    for (const path of ['/v1/rankings', '/v1/rankings?format=csv', '/v1/players/Nobody']) {
      expect((await service.request(`GET ${path}`, { headers: { origin: ORIGIN } })).headers).toMatchObject({
        'access-control-allow-origin': ORIGIN,
        'access-control-expose-headers': expect.stringContaining('ETag'),
        vary: expect.stringContaining('Origin'),
      });
    }
  });

  it('may send commands', async () => {
    const headers = {
      origin: ORIGIN,
      'access-control-request-method': 'PATCH',
      'access-control-request-headers': 'authorization,idempotency-key',
    };

    expect(await service.request('OPTIONS /v1/me', { headers })).toMatchObject({
      status: 204,
      headers: {
        'access-control-allow-methods': expect.stringContaining('PATCH'),
        'access-control-allow-headers': 'authorization,idempotency-key',
      },
    });
  });

  it('may not otherwise, nor by default', async () => {
    const allowed = async (origin) =>
      (await service.request('GET /v1/rankings', { headers: { origin } })).headers[
        'access-control-allow-origin'
      ];

    expect(await allowed('https://dash.example.evil.example')).toBeUndefined();
    service = await service.restart(undefined, { FOURFOLD_CORS_ORIGINS: '' });
    expect(await allowed(ORIGIN)).toBeUndefined();
  });
});
