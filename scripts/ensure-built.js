// Installs and builds, each only if needed, so that `npm start` and `npm test` work on a fresh clone.

import { spawnSync } from 'node:child_process';
import { readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const INSTALLED = 'node_modules/.package-lock.json';
const BUILT = 'dist/.built';

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** With the folders, whose times change when a file is deleted. */
const within = (folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name));

function npm(doing, command) {
  console.error(`${doing}...`);
  const { status } = spawnSync(`npm ${command}`, {
    shell: true,
    stdio: ['ignore', process.stderr, 'inherit'],
  });
  if (status !== 0) process.exit(status ?? 1);
}

if (changedAt(INSTALLED) < changedAt('package-lock.json') || !changedAt('node_modules/typescript')) {
  npm('Installing dependencies', 'ci --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error');
}

const sources = [INSTALLED, 'tsconfig.json', ...within('apps'), ...within('libs')];
if (sources.some((source) => !source.endsWith('.spec.ts') && changedAt(source) > changedAt(BUILT))) {
  npm('Building', 'run --silent build');
  writeFileSync(BUILT, '');
}
