import { expect, it } from '@jest/globals';
import { cpSync, readFileSync, realpathSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { atEnd } from '../../support/cleanup.js';
import { dataDirectory, temporaryDirectory } from '../../support/directories.js';
import { fromRoot, runProgram } from '../../support/processes.js';
import { connectTo, environmentFor, refusal } from '../../support/service.js';

const DROP_DISC = 'libs/games/src/domain/drop-disc.ts';

/** Nothing is built. It has no lock file, so that nothing is installed over the packages that it borrows. */
function freshClone() {
  const folder = realpathSync(temporaryDirectory());
  for (const path of [
    'apps',
    'libs',
    'scripts',
    'package.json',
    'nest-cli.json',
    'tsconfig.json',
    'tsconfig.dev.json',
  ])
    cpSync(fromRoot(path), join(folder, path), { recursive: true });
  symlinkSync(fromRoot('node_modules'), join(folder, 'node_modules'));
  return folder;
}

it('npm run dev stops at a breakpoint, outlasts a type error, restarts on a change, and ends whole', async () => {
  const clone = freshClone();
  const file = join(clone, DROP_DISC);
  const source = readFileSync(file, 'utf8');
  const dev = runProgram('npm', ['--prefix', clone, '--silent', 'run', 'dev'], {
    ...environmentFor({ directory: dataDirectory() }),
    NODE_OPTIONS: '--inspect-port=0',
  });
  // SIGKILL would end npm alone.
  atEnd(() => dev.kill('SIGTERM'));

  const first = await connectTo((await dev.prints(/serving at (\S+)\n/))[1]);
  const [ola, jan] = [await first.register(), await first.register()];
  const { id } = await first.play(ola, jan);
  expect((await first.request('GET /')).headers['content-type']).toMatch(/^text\/html/);

  const [inspector] = /ws:\/\/127\.0\.0\.1:\S+/.exec(dev.output.stderr);
  const line = source.split('\n').findIndex((text) => text.includes('function dropDisc(')) + 2;
  const debugging = runProgram(process.execPath, [
    ...['--experimental-websocket', fromRoot('test/support/debugger.js')],
    ...[inspector, DROP_DISC, String(line), 'column'],
  ]);
  await debugging.prints(/waiting/);
  await ola.dropDisc(id, 4);
  expect((await debugging.ended).stdout).toBe(`waiting\ndropDisc ${file}:${line} 4\n`);

  writeFileSync(file, `${source}export const wrong: number = '';\n`);
  await dev.prints(/TS2322[^]*Found 1 error/);
  expect((await jan.dropDisc(id, 4)).moves).toEqual([4, 4]);

  writeFileSync(file, source.replace('color !== colorToMove', 'color === colorToMove'));
  const second = await connectTo((await dev.prints(/serving at[^]*serving at (\S+)\n/))[1]);
  expect(await refusal(second.anyone.withToken(ola.token).dropDisc(id, 4))).toBe('409 not-your-turn');

  // This waits for every process that has its output.
  expect(await dev.kill('SIGINT')).toMatchObject({ code: 0 });
});
