import { transformFileSync } from '@swc/core';
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** The first release. Whatever it stored must open in this one, and the two must be able to serve side by side. */
export const FIRST_RELEASE = 'd333d6a';

export const isInHistory = (commit) =>
  spawnSync('git', ['cat-file', '-e', `${commit}^{commit}`]).status === 0;

export const SWC_OPTIONS = {
  jsc: {
    target: 'es2023',
    parser: { syntax: 'typescript', decorators: true },
    transform: { legacyDecorator: true, decoratorMetadata: true },
  },
};

/** Builds a commit in a folder, on today's dependencies, and returns the path of its `fourfold` command. */
export function buildRelease(commit, folder) {
  const archive = execFileSync('git', ['archive', commit, 'apps', 'libs', 'package.json'], {
    maxBuffer: 1e9,
  });
  execFileSync('tar', ['-x', '-C', folder], { input: archive });

  for (const file of readdirSync(folder, { recursive: true }).filter((name) =>
    /(?<!\.spec)\.ts$/.test(name),
  )) {
    const built = join(folder, 'dist', file.replace(/ts$/, 'js'));
    mkdirSync(dirname(built), { recursive: true });
    writeFileSync(built, transformFileSync(join(folder, file), SWC_OPTIONS).code);
  }
  symlinkSync(join(process.cwd(), 'node_modules'), join(folder, 'node_modules'));
  return join(folder, 'dist/apps/cli/src/main.js');
}
