/** @jest-environment-options {"fromSource": true} */
import { beforeAll, describe, expect, it } from '@jest/globals';
import { ROLES } from '#contract';
import { readSettings } from '#server';
import { createApp } from '../../apps/server/src/create-app.js';
import { openDatabase } from '../../apps/server/src/open-database.js';
import { atEnd } from '../support/cleanup.js';
import { createDatabase } from '../support/databases.js';
import { ADMIN_TOKEN, connectTo, environmentFor } from '../support/service.js';

const STRANGERS = ['nobody', 'unknown token', 'erased player', 'revoked key'];
const PLAYERS = ['player', 'suspended player'];
const KEYS = [...ROLES, 'root'];
const CALLERS = [...STRANGERS, ...PLAYERS, ...KEYS];

const from = (role) => KEYS.slice(KEYS.indexOf(role));
const everywhere = (callers) => ({ open: callers, closed: callers });

/** Who gets past the guard. A suspended player does, and it is the rules that refuse their commands. */
const WHO_MAY_CALL = [
  [
    everywhere(CALLERS),
    `GET /health/live, GET /health/ready, GET /metrics, GET /v1/club, POST /v1/sign-in, POST /v1/sign-in/finish,
     POST /v1/sign-in/code, POST /v1/sign-in/link, POST /v1/erasures/check`,
  ],
  [{ open: CALLERS, closed: [] }, `POST /v1/players`],
  [
    { open: CALLERS, closed: [...PLAYERS, ...KEYS] },
    `GET /v1/players, GET /v1/players/:player, GET /v1/players/:player/stats, GET /v1/players/:player/ratings,
     GET /v1/players/:player/versus/:other, GET /v1/games, GET /v1/games/:id, GET /v1/games/:id/events,
     GET /v1/games/:id/replay, GET /v1/games/:id/stream, GET /v1/stream, GET /v1/rankings, GET /v1/stats, GET /v1/boards,
     GET /v1/games/:id/ratings, GET /v1/rankings/groups, GET /v1/groups, GET /v1/groups/:groupId/members,
     GET /v1/seasons, GET /v1/tournaments, GET /v1/tournaments/:tournamentId, GET /v1/tournaments/:tournamentId/pairings,
     GET /v1/tournaments/:tournamentId/standings, GET /v1/tournaments/:tournamentId/stream,
     GET /v1/checkpoint, GET /v1/checkpoint/key, GET /v1/checkpoint/consistency, GET /v1/games/:id/proof`,
  ],
  [
    everywhere([...PLAYERS, ...KEYS]),
    `GET /v1/games/:id/analysis, GET /v1/games/:id/analysis/progress, GET /v1/games/:id/presence`,
  ],
  [
    everywhere(PLAYERS),
    `GET /v1/me, GET /v1/me/stream, POST /v1/me/token, GET /v1/me/tokens, DELETE /v1/me/tokens/:tokenId,
     POST /v1/me/identity, DELETE /v1/me/identity, POST /v1/games, POST /v1/quick-match, POST /v1/games/:id/join,
     POST /v1/games/:id/moves, POST /v1/games/:id/resign, POST /v1/games/:id/abort, POST /v1/games/:id/cancel,
     POST /v1/games/:id/draw, POST /v1/games/:id/rematch, POST /v1/tournaments/:tournamentId/entry,
     DELETE /v1/tournaments/:tournamentId/entry, GET /v1/me/export, POST /v1/me/code`,
  ],
  [{ open: PLAYERS, closed: [] }, `PATCH /v1/me, DELETE /v1/me`],
  [everywhere(from('reader')), `GET /v1/admin/me`],
  [
    everywhere(from('auditor')),
    `GET /v1/admin/head, GET /v1/admin/events, GET /v1/admin/stream, POST /v1/admin/verify, GET /v1/admin/projections, GET /v1/admin/backups,
     GET /v1/admin/games/:id/audit,
     GET /v1/admin/tournaments/:tournamentId/audit, GET /v1/admin/fair-play, GET /v1/admin/players, GET /v1/admin/players/:playerId,
     GET /v1/admin/players/:playerId/audit, GET /v1/admin/players/:playerId/fair-play`,
  ],
  [
    everywhere(from('organiser')),
    `POST /v1/admin/games, POST /v1/admin/games/batch, POST /v1/admin/players/batch, POST /v1/admin/players/check,
     POST /v1/admin/players/:playerId/reference, DELETE /v1/admin/players/:playerId/reference,
     POST /v1/admin/players/cards,     POST /v1/admin/players, POST /v1/admin/players/:playerId/token, DELETE /v1/admin/players/:playerId/identity,
     POST /v1/admin/players/:playerId/void-games, POST /v1/admin/games/:id/void, POST /v1/admin/games/:id/unvoid,
     POST /v1/admin/games/:id/correct, POST /v1/admin/games/:id/adjudicate, POST /v1/admin/games/:id/cancel, POST /v1/admin/seasons,
     POST /v1/admin/groups, PATCH /v1/admin/groups/:groupId, DELETE /v1/admin/groups/:groupId,
     POST /v1/admin/groups/:groupId/members, DELETE /v1/admin/groups/:groupId/members/:player,
     DELETE /v1/admin/seasons/:id, POST /v1/admin/tournaments, POST /v1/admin/tournaments/:tournamentId/entries,
     DELETE /v1/admin/tournaments/:tournamentId/entries/:player, POST /v1/admin/tournaments/:tournamentId/start,
     POST /v1/admin/tournaments/:tournamentId/next-round, POST /v1/admin/tournaments/:tournamentId/cancel,
     PATCH /v1/admin/tournaments/:tournamentId, POST /v1/admin/tournaments/:tournamentId/finish,
     POST /v1/admin/tournaments/:tournamentId/take-back-round,
     POST /v1/admin/tournaments/:tournamentId/pairings/:pairing/result`,
  ],
  [
    everywhere(from('admin')),
    `GET /v1/admin/export, POST /v1/admin/backups, POST /v1/admin/projections/:name/rebuild, GET /v1/admin/keys, POST /v1/admin/keys,
     DELETE /v1/admin/keys/:keyId, DELETE /v1/admin/notes/:position, PATCH /v1/admin/players/:playerId,
     GET /v1/admin/players/:playerId/export, DELETE /v1/admin/players/:playerId, POST /v1/admin/players/:playerId/suspend,
     POST /v1/admin/players/:playerId/merge, POST /v1/admin/players/:playerId/unmerge,
     POST /v1/admin/players/:playerId/reinstate, GET /v1/admin/webhooks, POST /v1/admin/webhooks,
     DELETE /v1/admin/webhooks/:webhookId, POST /v1/admin/webhooks/:webhookId/resume`,
  ],
].flatMap(([admitted, routes]) => routes.split(/,\s+/).map((route) => [route, admitted]));

const CLUBS = {
  open: {},
  closed: { FOURFOLD_REGISTRATION: 'admin', FOURFOLD_READS: 'players', FOURFOLD_RENAMING: 'admin' },
};

/** With the routes that its controllers declare, as the router is given them. */
async function startClub(environment) {
  const settings = readSettings({ ...environmentFor(await createDatabase()), ...environment });
  const database = await openDatabase(settings);
  const app = await createApp(database, settings);
  atEnd(() => app.close().then(() => database.close()));

  const [routes, cheapReads] = [[], []];
  app
    .getHttpAdapter()
    .getInstance()
    .addHook('onRoute', ({ method, url, config }) => {
      if (method !== 'HEAD') routes.push(`${method} ${url}`);
      if (method === 'GET' && config?.queue === 'cheapReads') cheapReads.push(url);
    });
  await app.listen(0, '127.0.0.1');
  return { routes, cheapReads, ...(await connectTo(await app.getUrl())) };
}

async function tokensIn({ admin }) {
  const [player, suspended, erased] = await Promise.all(
    ['Ola', 'Jan', 'Eva'].map((name) => admin.createPlayer(name)),
  );
  const keys = await Promise.all([...ROLES, 'admin'].map((role) => admin.createKey('Desk', role)));
  await Promise.all([admin.suspend(suspended.id), admin.erase(erased.id), admin.revokeKey(keys.at(-1).id)]);
  return {
    'unknown token': 'nonsense',
    'erased player': erased.token,
    'revoked key': keys.at(-1).token,
    player: player.token,
    'suspended player': suspended.token,
    ...Object.fromEntries(ROLES.map((role, index) => [role, keys[index].token])),
    root: ADMIN_TOKEN,
  };
}

describe.each(Object.keys(CLUBS))('in the %s club', (kind) => {
  let club, tokens;

  beforeAll(async () => {
    club = await startClub(CLUBS[kind]);
    tokens = await tokensIn(club);
  });

  /** Authentication comes before shape, so a parameter that no route knows shows who gets in, and changes nothing. */
  async function outcomeOf(route, caller) {
    const as = tokens[caller] && { token: tokens[caller] };
    const { status } = await club.request(`${route.replace(/:\w+/g, 'x')}?unheard=of`, { as });
    return status === 400 || (status === 200 && route === 'GET /metrics') ? 'admitted' : status;
  }

  it('only these reads, whose cost no data and no parameter can raise much, skip the read queue', () => {
    expect(club.cheapReads.toSorted()).toEqual([
      '/v1/admin/head',
      '/v1/admin/me',
      '/v1/checkpoint/key',
      '/v1/club',
      '/v1/games/:id',
      '/v1/me',
    ]);
  });

  it('every route is in the table, once', () => {
    expect(WHO_MAY_CALL.map(([route]) => route).sort()).toEqual(club.routes.toSorted());
  });

  it.each(WHO_MAY_CALL)('%s admits just those whom the table names', async (route, { [kind]: admitted }) => {
    const isShutToAll = route === 'POST /v1/players';
    const refusalOf = (caller) => (STRANGERS.includes(caller) && !isShutToAll ? 401 : 403);
    const outcomes = await Promise.all(
      CALLERS.map(async (caller) => [caller, await outcomeOf(route, caller)]),
    );

    expect(outcomes).toEqual(
      CALLERS.map((caller) => [caller, admitted.includes(caller) ? 'admitted' : refusalOf(caller)]),
    );
  });
});
