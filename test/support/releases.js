import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { install } from '../../scripts/setup.js';

export const FIRST_RELEASE = 'd333d6a';
export const LATEST_RELEASE = '3cf3aa6';

/** Whatever these stored must open in this build, and each must be able to serve beside it. */
export const RELEASES = [FIRST_RELEASE, LATEST_RELEASE];

export const isInHistory = (commit) =>
  spawnSync('git', ['cat-file', '-e', `${commit}^{commit}`]).status === 0;

export const programIn = (folder) => resolve(folder, 'dist/apps/cli/src/main.js');

/** Builds a commit in a folder, without its web app, and returns the path of its `fourfold` command. */
export function buildRelease(commit, folder) {
  const archive = execFileSync('git', ['archive', commit], { maxBuffer: 1e9 });
  execFileSync('tar', ['-x', '-C', folder], { input: archive });

  if (runsOnInstalledPackages(folder)) symlinkSync(resolve('node_modules'), join(folder, 'node_modules'));
  else install(folder);

  // Its types were checked when it was made, and may not agree with later versions of its packages.
  execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', '--noCheck', '--declaration', 'false'], {
    cwd: folder,
    stdio: ['ignore', 'inherit', 'inherit'],
  });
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
