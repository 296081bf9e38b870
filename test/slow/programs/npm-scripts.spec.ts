import { expect, it } from '@jest/globals';
import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { temporaryDirectory } from '../../support/directories.js';
import { fromRoot, runProgram } from '../../support/processes.js';

// The real npm and the real scripts. The packages, the build and the programs are stand-ins, which take no time.

const PROGRAM = `
  console.log(process.env.TEST_SUITE ?? 'fourfold', ...process.argv.slice(2));
  process.exitCode = process.argv.includes('--fail') ? 3 : 0;`;

const WAITS_FOR_SIGTERM = `
  process.on('SIGTERM', () => (console.log('stopped'), process.exit()));
  console.log('ready');
  setTimeout(() => console.log('left running'), 10_000);`;

const BUILD = `
  import { cpSync } from 'node:fs';
  cpSync('node_modules/jest/package.json', 'dist/built-with.json');
  cpSync('apps/main.js', 'dist/apps/cli/src/main.js');
  cpSync('apps/main.js', 'dist/libs/database/src/embedded/empty-cluster.tgz');
  cpSync('apps/main.js', 'dist/web/index.html');`;

const VITE = `exports.build = () => require('node:fs').cpSync('apps/main.js', 'dist/web/index.html');`;

const NEST = '#!/bin/sh\nmkdir -p dist/apps/cli/src && : >dist/apps/cli/src/main.js';

const INSTALLS_AND_BUILDS = expect.stringMatching(/^Installing dependencies[^]*Building/);

async function freshClone() {
  const folder = temporaryDirectory();
  const has = (path) => existsSync(join(folder, path));
  function write(path, content, options) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(
      join(folder, path),
      typeof content === 'string' ? content : JSON.stringify(content),
      options,
    );
  }
  const startNpm = (...args) =>
    runProgram('npm', ['--prefix', folder, '--silent', '--offline', '--ignore-scripts', ...args]);
  const npm = (...args) => startNpm(...args).ended;

  const { scripts } = JSON.parse(readFileSync(fromRoot('package.json'), 'utf8'));
  for (const path of ['scripts', 'jest.config.js', 'test/support/releases.js', 'bench/run.js'])
    cpSync(fromRoot(path), join(folder, path), { recursive: true });
  write('package.json', {
    type: 'module',
    scripts: { ...scripts, build: 'node libs/build.js' },
    dependencies: { pg: 'file:packages/pg' },
    devDependencies: { jest: 'file:packages/jest' },
  });
  for (const name of ['pg', 'jest']) write(`packages/${name}/package.json`, { name, version: '1.0.0' });
  write('packages/jest/bin/jest.js', PROGRAM);
  write('apps/main.js', PROGRAM);
  write('libs/build.js', BUILD);
  await npm('install', '--package-lock-only');
  rmSync(join(folder, 'node_modules'), { recursive: true, force: true });

  return { npm, startNpm, write, has };
}

it.each([
  ['start', 'fourfold serve --flag'],
  ['play', 'fourfold play --flag'],
  ['demo', 'fourfold demo --flag'],
  ['test', 'main --flag'],
])('npm run %s installs and builds a fresh clone, with ignore-scripts on', async (script, line) => {
  const { npm } = await freshClone();

  expect(await npm('run', script, '--', '--flag')).toEqual({
    code: 0,
    stdout: `${line}\n`,
    stderr: INSTALLS_AND_BUILDS,
  });
});

it.each(['start', 'play', 'demo'])('npm run %s passes a SIGTERM on to the program', async (script) => {
  const { startNpm, write } = await freshClone();
  write('apps/main.js', WAITS_FOR_SIGTERM);
  const npm = startNpm('run', script);
  await npm.prints(/ready/);

  expect((await npm.kill('SIGTERM')).stdout).toBe('ready\nstopped\n');
});

it('npm start leaves pruned dev dependencies out, until a source changes', async () => {
  const { npm, write, has } = await freshClone();
  await npm('ci');
  await npm('run', 'build');
  await npm('prune', '--omit=dev');

  expect(await npm('start')).toEqual({ code: 0, stdout: 'fourfold serve\n', stderr: '' });
  expect(has('node_modules/jest')).toBe(false);

  write('apps/main.js', 'console.log("changed")');
  expect(await npm('start')).toEqual({ code: 0, stdout: 'changed\n', stderr: INSTALLS_AND_BUILDS });
});

it('npm start builds again after npm run dev', async () => {
  const { npm, write } = await freshClone();
  await npm('start');
  write('node_modules/vite/index.js', VITE);
  write('node_modules/.bin/nest', NEST, { mode: 0o755 });

  expect(await npm('run', 'dev')).toEqual({ code: 0, stdout: '', stderr: '' });

  expect(await npm('start')).toEqual({ code: 0, stdout: 'fourfold serve\n', stderr: 'Building...\n' });
});

it('npm test brings pruned dev dependencies back', async () => {
  const { npm } = await freshClone();
  await npm('start');
  await npm('prune', '--omit=dev');

  expect(await npm('test')).toEqual({ code: 0, stdout: 'main\n', stderr: INSTALLS_AND_BUILDS });
});

it.each([
  ['start', 'fourfold serve --fail'],
  ['test:slow', 'slow --fail'],
])('npm run %s runs a failing program once, and exits as it did', async (script, line) => {
  const { npm } = await freshClone();

  expect(await npm('run', script, '--', '--fail')).toMatchObject({ code: 3, stdout: `${line}\n` });
});

it('npm run bench lists the benchmarks when it is given an unknown name', async () => {
  const { npm } = await freshClone();

  expect(await npm('run', 'bench', '--', 'nothing')).toEqual({
    code: 2,
    stdout: '',
    stderr: expect.stringMatching(/^There is no benchmark named nothing\. The names are: admin, .*moves, /),
  });
});
