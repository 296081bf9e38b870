// See docs/performance.md for the method.

import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import pLimit from 'p-limit';
import { FourfoldClient } from '../dist/libs/client/src/index.js';
import { MAX_ENTRIES } from '../dist/libs/contract/src/index.js';
import { seededRandom } from '../test/support/seed-games.js';
import { playBeside } from './bystander.js';
import { createDatabase, FOURFOLD, startProcess, temporaryFolder, withPostgres } from './machine.js';
import { median, table, whole } from './report.js';

const { values: flags } = parseArgs({ options: { rounds: { type: 'string', default: '9' } } });
const rounds = Number(flags.rounds);
if (!(rounds >= 2 && rounds <= 30)) throw new Error('--rounds takes a number from 2 to 30.');

const below = seededRandom(2026);

async function until(check) {
  for (let found = await check(); ; found = await sleep(20).then(check)) if (found) return found;
}

async function measure(database, size, databaseUrl) {
  const environment = { ...FOURFOLD.environment, FOURFOLD_DATA_DIR: temporaryFolder() };
  const server = await startProcess({ ...FOURFOLD, environment }, databaseUrl);
  const service = new FourfoldClient(server);
  const admin = service.asAdmin(environment.FOURFOLD_ADMIN_TOKEN);
  const { items } = await admin.enrol(Array.from({ length: size }, (_, index) => `Pupil ${index}`));
  const players = new Map(items.map(({ id, token }) => [id, service.withToken(token)]));
  const { id } = await admin.createTournament({ name: 'Open', format: 'swiss', rounds });
  await admin.enter(id, [...players.keys()]);
  await admin.startTournament(id);

  /** Two discs, and then a resignation by either, or a draw. */
  async function play({ first, second, games: [gameId] }) {
    const seats = [players.get(first.id), players.get(second.id)];
    for (const player of seats) await player.dropDisc(gameId, 4);
    const loser = seats[below(5) >> 1];
    await (loser
      ? loser.resign(gameId)
      : seats[0].draw(gameId, 'offer').then(() => seats[1].draw(gameId, 'accept')));
  }
  // The games of a round are started in its order.
  const hasGames = async (round) =>
    (await service.pairings(id, { round, cursor: String(round * MAX_ENTRIES + size / 2 - 1) })).items[0]
      ?.games.length;

  const pair = (await admin.enrol(['One', 'Other'])).items;
  /** Starts a tournament of two. The function that it gives ends its one game, and resolves with how long the tournament took to finish. */
  async function beside() {
    const small = await admin.createTournament({ name: 'Beside', format: 'knockout' });
    await admin.enter(
      small.id,
      pair.map((player) => player.id),
    );
    await admin.startTournament(small.id);
    const [gameId] = (await service.pairings(small.id)).items[0].games;
    return async () => {
      await service.withToken(pair[0].token).resign(gameId);
      const start = performance.now();
      await until(async () => (await service.tournament(small.id)).status === 'finished');
      return performance.now() - start;
    };
  }

  const stopPlaying = await playBeside(service, 20);
  const waits = [];
  for (let round = 1; round < rounds; round++) {
    const [last, ...others] = (await service.pairings(id, { round, limit: 500 })).items;
    if (others.length + 1 !== size / 2) throw new Error(`Round ${round} is not whole.`);
    await pLimit(16).map(others, play);
    const endOther = await beside();
    await play(last);
    const start = performance.now();
    const other = sleep(50).then(endOther);
    await until(() => hasGames(round + 1));
    waits.push({ start, end: performance.now(), other: await other });
  }
  const quiet = await sleep(1000).then(() => performance.now());
  await sleep(2000);
  const moves = await stopPlaying();
  await server.stop();

  const waited = waits.map(({ start, end }) => end - start);
  const meanwhile = moves
    .filter((move) => waits.some(({ start, end }) => move.start >= start && move.start < end))
    .map(({ ms }) => ms);
  const atRest = moves.filter(({ start }) => start > quiet).map(({ ms }) => ms);
  return [
    `${database}, ${whole(size)}`,
    ...[median(waited), Math.max(...waited), Math.max(...waits.map(({ other }) => other))].map(whole),
    ...[median(atRest), median(meanwhile), Math.max(...meanwhile)].map((ms) => ms.toFixed(1)),
  ];
}

await withPostgres(async (postgres) => {
  const rows = [];
  for (const size of [64, 1000]) rows.push(await measure('Postgres', size, await createDatabase(postgres)));
  for (const size of [64, 1000]) rows.push(await measure('Embedded', size));
  console.log(
    table(
      [
        'players',
        'next round ms',
        'longest',
        'another’s result, longest',
        'move at rest ms',
        'move meanwhile',
        'longest',
      ],
      rows,
    ),
  );
});
