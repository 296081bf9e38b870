// See docs/performance.md for the method.

import { parseArgs } from 'node:util';
import { Client } from 'undici';
import { connectClient } from './load.js';
import {
  atEnd,
  createDatabase,
  FOURFOLD,
  queryOne,
  startProcess,
  untilProjected,
  withPostgres,
} from './machine.js';
import { median, medianMs, table, whole } from './report.js';

const ROUNDS = 7;
const READS_A_ROUND = 50;
const COLUMN_OF = { points: 'points', wins: 'wins', rating: 'rating_tenths' };

const { values: flags } = parseArgs({ options: { players: { type: 'string', default: '1000000' } } });
const largest = Number(flags.players);
if (!(largest >= 10_000)) throw new Error('--players takes a number from 10000.');

// Written straight into the read model: playing it into being would take tens of millions of events.
// Two in five players have three wins, and the rest fewer or more. Ratings are normal, around 1500 by 300.
const fill = (players) => `
  PERFORM setseed(0.4);
  INSERT INTO players (id, name, name_key, token_hash, registered_at)
  SELECT md5(n::text)::uuid, 'Player ' || n, 'player ' || n, sha256(n::text::bytea), now() FROM generate_series(1, ${players}) AS n;

  INSERT INTO standing_rows (generation, player_id, erased, ranked, points, wins, draws, losses, streak, best_streak,
                             rating, rating_tenths, deviation, volatility)
  SELECT 1, md5(n::text)::uuid, false, true, 3 * wins + draws, wins, draws, 5, 0, least(wins, 3),
         rating, round(rating * 10), 90, 0.06
    FROM (SELECT n, CASE WHEN n % 5 < 2 THEN 3 WHEN n % 5 = 2 THEN floor(3 * random()) ELSE 4 - floor(40 * ln(1 - random())) END AS wins,
                 CASE WHEN n % 5 > 2 THEN floor(5 * random()) ELSE 0 END AS draws,
                 greatest(0, 1500 + 300 * sqrt(-2 * ln(1 - random())) * cos(2 * pi() * random())) AS rating
            FROM generate_series(1, ${players}) AS n) AS drawn;

  INSERT INTO score_rows (generation, sort, shift, bucket, players)
  SELECT 1, sort, shift, score >> shift, count(*)
    FROM standing_rows, LATERAL (VALUES ('points', points), ('wins', wins), ('rating', rating_tenths)) AS scored (sort, score),
         unnest(ARRAY[0, 7]) AS shift
   GROUP BY 2, 3, 4`;

/** A service with that many ranked players, and the paths to time on it. */
async function prepare(postgres, players) {
  const databaseUrl = await createDatabase(postgres);
  const { url } = await startProcess(FOURFOLD, databaseUrl);
  await queryOne(databaseUrl, `DO $$ BEGIN ${fill(players)}; END $$`);
  await queryOne(databaseUrl, 'VACUUM ANALYZE');

  const player = await connectClient(url);
  const game = await player.post('/v1/games', player.tokens[0], {});
  await Promise.all([player.close(), untilProjected(url)]);

  const connection = new Client(url);
  atEnd(() => connection.close());
  async function get(path) {
    const { statusCode, body } = await connection.request({ method: 'GET', path });
    if (statusCode !== 200) throw new Error(`${path} answered ${statusCode}: ${await body.text()}`);
    return body.json();
  }

  const paths = { game: `/v1/games/${game.id}` };
  for (const [sort, column] of Object.entries(COLUMN_OF)) {
    const aroundShare = async (share) => {
      const { id } = await queryOne(
        databaseUrl,
        `SELECT player_id AS id FROM standings ORDER BY -${column}, player_id OFFSET ${players * share} LIMIT 1`,
      );
      return `/v1/rankings?sort=${sort}&around=${id}`;
    };
    paths[`${sort}, top`] = `/v1/rankings?sort=${sort}`;
    paths[`${sort}, deep`] = `/v1/rankings?sort=${sort}&cursor=${(await get(await aroundShare(0.75))).next}`;
    paths[`${sort}, around`] = await aroundShare(0.5);

    for (const page of ['top', 'deep', 'around'])
      await requireRight(await get(paths[`${sort}, ${page}`]), column, databaseUrl, players);
  }
  return { get, paths };
}

/** Against a count of the rows above. */
async function requireRight({ items, total }, column, databaseUrl, players) {
  const { rank, player } = items.at(-1);
  const { count } = await queryOne(
    databaseUrl,
    `SELECT count(*) FROM standings WHERE ${column} > (SELECT ${column} FROM standings WHERE player_id = '${player.id}')`,
  );
  if (items.length !== 50 || total !== players || rank !== Number(count) + 1)
    throw new Error(`A page by ${column} is wrong.`);
}

await withPostgres(async (postgres) => {
  const sizes = [largest / 10, largest];
  const services = [];
  for (const size of sizes) services.push(await prepare(postgres, size));

  const times = Object.fromEntries(Object.keys(services[0].paths).map((name) => [name, [[], []]]));
  for (let round = 0; round < ROUNDS; round++) {
    for (const [name, bySize] of Object.entries(times)) {
      for (const [index, { get, paths }] of services.entries())
        bySize[index].push(await medianMs(() => get(paths[name]), READS_A_ROUND));
    }
  }

  const game = times.game.map(median);
  const rows = Object.entries(times).map(([name, bySize]) => {
    const [small, large] = bySize.map(median);
    return [
      name,
      ...[small, large, large / small, small / game[0], large / game[1]].map((figure) => figure.toFixed(2)),
    ];
  });
  console.log(
    table(
      [
        '',
        ...sizes.map((size) => `ms, ${whole(size)}`),
        'growth',
        ...sizes.map((size) => `x game, ${whole(size)}`),
      ],
      rows,
    ),
  );
});
