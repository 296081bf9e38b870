import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { install } from '../../scripts/setup.js';

export const FIRST_RELEASE = '3cf3aa6';
export const LATEST_RELEASE = '3b6c337';

/** Whatever these stored must open in this build. */
export const RELEASES = [FIRST_RELEASE, LATEST_RELEASE];

const FINISH_BUILD = 'scripts/finish-build.js';

export const isInHistory = (commit) =>
  spawnSync('git', ['cat-file', '-e', `${commit}^{commit}`]).status === 0;

export const programIn = (folder) => resolve(folder, 'dist/apps/cli/src/main.js');

/** Builds a commit in a folder, without its web app, and returns the path of its `fourfold` command. */
export function buildRelease(commit, folder) {
  const archive = execFileSync('git', ['archive', commit], { maxBuffer: 1e9 });
  execFileSync('tar', ['-x', '-C', folder], { input: archive });

  if (runsOnInstalledPackages(folder)) symlinkSync(resolve('node_modules'), join(folder, 'node_modules'));
  else install(folder);

  const node = (...args) =>
    execFileSync(process.execPath, args, { cwd: folder, stdio: ['ignore', 'inherit', 'inherit'] });
  // Its types were checked when it was made, and may not agree with later versions of its packages.
  node('node_modules/typescript/bin/tsc', '--noCheck', '--declaration', 'false');
  if (existsSync(join(folder, FINISH_BUILD))) node(FINISH_BUILD);
  return programIn(folder);
}

function runsOnInstalledPackages(folder) {
  const { packages } = readJson(join(folder, 'package-lock.json'));

  return ['typescript', ...Object.keys(packages[''].dependencies)].every((name) => {
    const path = `node_modules/${name}`;
    const manifest = join(path, 'package.json');
    return existsSync(manifest) && majorOf(readJson(manifest)) === majorOf(packages[path]);
  });
}

const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));

/** Up to the first number that is not 0, since 0.7 may break what 0.6 did. */
const majorOf = ({ version }) => /^(0\.)*\d+/.exec(version)[0];
