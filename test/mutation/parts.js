import { readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** The folders of pure logic, and which of their files are mutated. All their specs are run, but for those left out below. */
export const PARTS = {
  'libs/access/src/domain': '*',
  'libs/computer/src': 'turns-before',
  'libs/contest/src': '*',
  'libs/contract/src': '{name-text,typed-secret}',
  'libs/games/src/domain': '**/*',
  'libs/groups/src/domain': '*',
  'libs/players/src/domain': '{cards,merges,provenance}',
  'libs/proofs/src/merkle': '*',
  'libs/rankings/src': '{every-day,figures,game-counts,pairs,ranks,standing,fold/*}',
  'libs/rules/src': '*',
  'libs/seasons/src/domain': '*',
  'libs/solver/src': '{analysis,good-move,kept-results}',
  'libs/tournaments/src/domain': '**/*',
  'libs/webhooks/src/domain': '{formats,passwords}',
};

/** Each needs a database, threads or Jest's mocks, or would run for seconds for every mutant that survives. */
export const LEFT_OUT = [
  'libs/computer/src/search-pool.spec.ts',
  'libs/computer/src/solver-queue.spec.ts',
  'libs/computer/src/use-cases/get-fair-play.spec.ts',
  'libs/contest/src/whole-quiz.spec.ts',
  'libs/contest/src/rating-intervals.spec.ts',
  'libs/contract/src/page.spec.ts',
  'libs/rankings/src/rankings.property.spec.ts',
  'libs/rankings/src/rating-bounds.spec.ts',
  'libs/rules/src/position-counts.spec.ts',
  'libs/tournaments/src/domain/board-evening.property.spec.ts',
  'libs/tournaments/src/domain/online-evening.property.spec.ts',
];

export function allSpecs() {
  return Object.keys(PARTS)
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name)))
    .filter((file) => file.endsWith('.spec.ts') && !LEFT_OUT.some((other) => join(other) === file));
}

/** A spec judges the mutants in its own folder and below. */
export const judges = (spec, file) => file.startsWith(join(dirname(spec), '/'));
