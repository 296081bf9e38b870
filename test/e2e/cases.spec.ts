import { beforeAll, expect, it } from '@jest/globals';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readFolder } from '../../apps/referee/src/recorded-games.js';
import { findDisagreements, play } from '../../apps/referee/src/referee.js';
import { temporaryDirectory } from '../support/directories.js';
import { fromRoot, runProgram } from '../support/processes.js';
import { startService } from '../support/service.js';

const cases = readFolder(fromRoot('test/cases'));

let service, players;

beforeAll(async () => {
  service = await startService();
  players = [await service.register(), await service.register()];
});

it.each(cases)('$source ends as $outcome', async (game) => {
  expect(await play(players, game)).toBe(game.outcome);
});

it('the referee tells each way in which a record can be wrong', async () => {
  const shape = { columns: 2, rows: 1, connect: 2 };

  expect(
    await findDisagreements(service.anyone, [
      { source: 'a', shape, moves: [1, 2], outcome: 'first' },
      { source: 'b', shape, moves: [1, 1, 2], outcome: 'last-move-rejected' },
      { source: 'c', shape: { ...shape, connect: 3 }, moves: [1], outcome: 'last-move-rejected' },
      { source: 'd', shape, moves: [1], outcome: 'ongoing' },
    ]),
  ).toEqual([
    'a: recorded first, but got draw',
    'b: recorded last-move-rejected, but got column-full after 1 moves',
    'c: recorded last-move-rejected, but got invalid-board after 0 moves',
  ]);
});

it('the referee’s command fails on a disagreement, and on a folder with no games', async () => {
  const folder = temporaryDirectory();
  const referee = () =>
    runProgram(process.execPath, [fromRoot('dist/apps/referee/src/main.js'), folder]).ended;
  expect(await referee()).toEqual({
    code: 2,
    stdout: '',
    stderr: `${folder} has no CSV file with a game in it.\n`,
  });

  writeFileSync(
    join(folder, 'games.csv'),
    'columns,rows,connect,moves,outcome\n2,1,2,1 2,draw\n2,1,2,1,draw\n',
  );

  expect(await referee()).toEqual({
    code: 1,
    stdout: 'games.csv:3: recorded draw, but got ongoing\n1 of 2 games agree.\n',
    stderr: '',
  });
});
