import { beforeAll, expect, it } from '@jest/globals';
import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isProblem } from '#client';
import { verified } from '../support/admin.js';
import { command } from '../support/command.js';
import { temporaryDirectory } from '../support/directories.js';
import { fromRoot } from '../support/processes.js';
import { ADMIN_TOKEN, allPages, startService } from '../support/service.js';

function casesIn(folder) {
  return readdirSync(folder)
    .filter((file) => file.endsWith('.csv'))
    .flatMap((file) =>
      parse(readFileSync(join(folder, file)), { columns: true }).map((row, index) => ({
        ...row,
        source: `${file}:${index + 2}`,
      })),
    );
}

const isFinished = ({ outcome }) => ['first', 'second', 'draw'].includes(outcome);

const own = casesIn(fromRoot('test/cases'));
const outside = process.env.OUTSIDE_GAMES ? casesIn(process.env.OUTSIDE_GAMES) : [];

let service, players;

beforeAll(async () => {
  service = await startService();
  players = [await service.register(), await service.register()];
});

function outcomeOf({ result, first }) {
  if (!result) return 'ongoing';
  if (!result.winner) return 'draw';
  return result.winner === first ? 'first' : 'second';
}

async function playLive({ columns, rows, connect, moves }) {
  const played = moves.split(' ').filter(Boolean).map(Number);
  const game = await service.play(...players, played.slice(0, -1), { columns, rows, connect });
  if (played.length === 0) return outcomeOf(game);

  return players[(played.length - 1) % 2].dropDisc(game.id, played.at(-1)).then(outcomeOf, (error) => {
    if (!isProblem(error, 'column-full', 'column-out-of-range', 'game-over')) throw error;
    return 'last-move-rejected';
  });
}

it.each([...own, ...outside.filter((game) => !isFinished(game))])(
  '$source, played live, ends as $outcome',
  async (game) => {
    expect(await playLive(game)).toBe(game.outcome);
  },
);

it('each finished game, recorded from its moves alone, has its outcome, and the log verifies', async () => {
  const [club, games] = [await startService(), [...own, ...outside].filter(isFinished)];
  const file = stringify(
    games.map(({ columns, rows, connect, moves }) => ({
      first: 'Ola',
      second: 'Jan',
      columns,
      rows,
      connect,
      moves,
    })),
    { header: true },
  );

  const ended = await command(['record', '-', '--enrol'], {
    FOURFOLD_URL: club.url,
    FOURFOLD_ADMIN_TOKEN: ADMIN_TOKEN,
    FOURFOLD_DATA_DIR: temporaryDirectory(),
  }).pipe(file);

  expect(ended).toMatchObject({ code: 0 });
  const recorded = (await allPages((page) => club.anyone.games(page), 500)).flat().reverse();
  expect(
    recorded.map((game, index) => [games[index]?.source, game.moves.join(' '), outcomeOf(game)]),
  ).toEqual(games.map(({ source, moves, outcome }) => [source, moves, outcome]));
  expect(await verified(club.admin)).toMatchObject({ ok: true, findings: [] });
}, 300_000);
