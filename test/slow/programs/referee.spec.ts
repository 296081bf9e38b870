import { expect, it } from '@jest/globals';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { temporaryDirectory } from '../../support/directories.js';
import { fromRoot, runProgram } from '../../support/processes.js';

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
