// Each npm script calls this for itself, because npm's `ignore-scripts` skips `prestart` and its like.

import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

const INSTALLED = 'node_modules/.package-lock.json';

/** `npm run dev` makes all but the last, so that what it leaves never passes for a build. */
const BUILT = [
  'dist/apps/cli/src/main.js',
  'dist/web/index.html',
  'dist/libs/database/src/embedded/empty-cluster.tgz',
];

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** With the folders, whose times change when a file is deleted. */
const within = (folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name));

/** Not told by TypeScript, which outlasts `npm prune --omit=dev` as a peer of other packages. */
const hasDevDependencies = () => existsSync('node_modules/jest');

export const isInstalled = (folder) =>
  changedAt(join(folder, INSTALLED)) >= changedAt(join(folder, 'package-lock.json'));

export function install(folder) {
  const flags = '--include=dev --ignore-scripts --no-audit --no-fund --loglevel=error';
  npm('Installing dependencies', `ci ${flags}`, folder);
}

export function ensureInstalled() {
  if (!isInstalled('.') || !hasDevDependencies()) install('.');
}

/** Installs and builds, each only if needed. A fresh build needs no dev dependencies, unless `dev` asks for them. */
export function ensureBuilt({ dev = false } = {}) {
  if (dev || !isInstalled('.') || isStale()) ensureInstalled();
  if (isStale()) npm('Building', 'run --silent build', '.');
}

function isStale() {
  const builtAt = Math.min(...BUILT.map(changedAt));
  const sources = ['tsconfig.json', ...within('apps'), ...within('libs')];
  // Pruning rewrites this file too, and that is no reason to build.
  if (hasDevDependencies()) sources.push(INSTALLED);
  return sources.some((source) => !source.endsWith('.spec.ts') && changedAt(source) > builtAt);
}

function npm(doing, command, cwd) {
  console.error(`${doing}...`);
  const { status } = spawnSync(`npm ${command}`, {
    cwd,
    shell: true,
    stdio: ['ignore', process.stderr, 'inherit'],
  });
  if (status !== 0) process.exit(status ?? 1);
}
