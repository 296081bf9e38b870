import { beforeAll, expect, it } from '@jest/globals';
import { playAt } from '../support/dated-games.js';
import { tableIn } from '../support/embedded-page.js';
import { FIRST_WINS, startService } from '../support/service.js';

const MARKUP = `<b>"Jo" & 'Al'</b>`;

let service, ola, jo, cup;

beforeAll(async () => {
  service = await startService();
  [ola, jo] = [await service.register('Ola'), await service.register(MARKUP)];
  service = await service.restart(({ writer }) => playAt(writer, '2026-03-12T18:00Z', [jo.id, ola.id]));
  [ola, jo] = [ola, jo].map(({ id, token }) => Object.assign(service.anyone.withToken(token), { id, token }));
  await service.play(ola, jo, FIRST_WINS);
  await service.play(ola, jo, FIRST_WINS);
  const bots = [await service.registerBot('Deep'), await service.registerBot('Shallow')];
  await service.play(...bots, FIRST_WINS);

  cup = await service.admin.createTournament({ name: '<i>Cup</i>', format: 'round-robin', venue: 'board' });
  await service.admin.enter(cup.id, [ola.id, bots[0].id]);
  await service.admin.startTournament(cup.id);
  await service.admin.setResult(cup.id, 1, { score: [0.5, 0.5] });
}, 60_000);

const ranking = (query = '', options) => service.request(`GET /v1/rankings?format=html&${query}`, options);
const standings = (query = '') =>
  service.request(`GET /v1/tournaments/${cup.id}/standings?format=html&${query}`);

function expectFrameable({ headers, body }) {
  expect(headers['content-type']).toBe('text/html; charset=utf-8');
  expect(headers['x-frame-options']).toBeUndefined();
  expect(headers['content-security-policy']).toMatch(
    /^default-src 'none'; style-src 'sha256-[^']+'; base-uri/,
  );
  expect(headers['content-security-policy']).not.toContain('frame-ancestors');
  expect(body).toContain('<meta http-equiv="refresh" content="15">');
  expect(body).not.toMatch(/<(script|b|i)>/);
}

it('gives the ranking as a page that may be framed, with names as text', async () => {
  const reply = await ranking();

  expectFrameable(reply);
  expect(tableIn(reply.body)).toMatchObject({
    title: 'Ranking',
    about: 'By points · All time',
    rows: [
      { Rank: '1', Player: 'Ola', Points: '6', Played: '3', Wins: '2', Draws: '0', Losses: '1' },
      { Rank: '2', Player: MARKUP, Points: '3' },
    ],
  });
  expect((await ranking('', { headers: { 'if-none-match': reply.headers.etag } })).status).toBe(304);
});

it.each([
  ['sort=wins&board=7x6x4', 'By wins · 7 × 6, connect 4 · All time'],
  ['from=2026-03-01&to=2026-04-01&tz=Asia/Tokyo', 'By points · 1 March 2026 to 31 March 2026 (Asia/Tokyo)'],
  ['from=2026-03-12&to=2026-03-13', 'By points · 12 March 2026 (UTC)'],
  ['from=2026-03-12T17:30', 'By points · Since 12 March 2026 at 17:30 (UTC)'],
  ['to=2026-04-01', 'By points · Up to 31 March 2026 (UTC)'],
  ['asOf=2026-04-01', 'By points · All time · As it stood on 1 April 2026 at 00:00 (UTC)'],
  ['position=3', 'By points · All time · As it stood after event 3'],
  ['sort=rating&provisional=false', 'By rating · Established ratings only · All time'],
])('says what the ranking for %s is a table of', async (query, about) => {
  expect(tableIn((await ranking(query)).body).about).toBe(about);
});

it('says when it has only some of the players, or none', async () => {
  expect((await ranking('limit=1')).body).toContain('1 of 2 players');
  expect((await ranking('board=9x9x5')).body).toContain('Nobody is ranked here.');
});

it('counts from the day on which it is asked, for `today`', async () => {
  const { rows } = tableIn((await ranking('from=today-1&tz=Pacific/Auckland')).body);

  expect(rows.map(({ Played }) => Played)).toEqual(['2', '2']);
});

it('marks bots', async () => {
  expect(tableIn((await ranking('players=bots')).body)).toMatchObject({
    title: 'Ranking of bots',
    rows: [{ Player: 'Deep bot' }, { Player: 'Shallow bot' }],
  });
});

it('gives a tournament’s standings as such a page', async () => {
  const reply = await standings();

  expectFrameable(reply);
  const { title, about, rows } = tableIn(reply.body);
  expect([title, about]).toEqual(['<i>Cup</i>', expect.stringMatching(/^Round robin · /)]);
  expect(rows.map(({ Player, Score }) => `${Player} ${Score}`).sort()).toEqual(['Deep bot 0.5', 'Ola 0.5']);
  expect(tableIn((await standings('position=1')).body).about).toContain('As it stood after event 1');
});

it('answers a problem with a page that tries again', async () => {
  const reply = await ranking('<b>=1');

  expect(reply.status).toBe(400);
  expectFrameable(reply);
  expect(reply.body).toContain('is not a parameter here');
});

it.each(['/v1/rankings', '/v1/rankings?format=text', '/v1/games?format=html', '/v1/boards?format=html'])(
  'gives no page for %s, even to a browser',
  async (path) => {
    const { headers } = await service.request(`GET ${path}`, { headers: { accept: 'text/html,*/*;q=0.8' } });

    expect([headers['x-frame-options'], headers['content-type'].includes('html')]).toEqual(['DENY', false]);
  },
);

it('keeps a closed club’s pages closed, and takes no token in the address', async () => {
  service = await service.restart(undefined, { FOURFOLD_READS: 'players' });

  for (const { status, body } of [await ranking(), await standings(), await ranking(`token=${ola.token}`)]) {
    expect([status, /Ola|Cup/.test(body)]).toEqual([401, false]);
    expect(body).toContain('This club shows its tables only to its members.');
  }
  expect((await ranking('', { as: ola })).body).toContain('Ola');
});
