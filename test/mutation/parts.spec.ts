import { expect, it } from '@jest/globals';
import { existsSync, readdirSync } from 'node:fs';
import { allSpecs, LEFT_OUT, PARTS } from './parts.js';

it('mutates the domain of every library', () => {
  const domains = readdirSync('libs')
    .map((library) => `libs/${library}/src/domain`)
    .filter((folder) => existsSync(folder));

  expect(domains).toContain('libs/games/src/domain');
  expect(domains.filter((folder) => !(folder in PARTS))).toEqual([]);
});

it('has a spec for each part, and leaves out only specs that exist', () => {
  const isJudged = (folder) => allSpecs().some((spec) => spec.startsWith(`${folder}/`));

  expect(Object.keys(PARTS).filter((folder) => !isJudged(folder))).toEqual([]);
  expect(LEFT_OUT.filter((spec) => !existsSync(spec))).toEqual([]);
});
