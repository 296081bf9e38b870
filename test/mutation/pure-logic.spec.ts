import { readdirSync } from 'node:fs';

// The specs that Stryker runs, as one file. Jest loads all modules afresh for each file, and would for each mutant.

const FOLDERS = ['libs/rules/src', 'libs/games/src/domain', 'libs/rankings/src'];

/** Each runs for seconds. */
const LEFT_OUT = ['position-counts.spec.ts', 'rating-bounds.spec.ts'];

for (const folder of FOLDERS) {
  const specs = readdirSync(folder).filter((file) => file.endsWith('.spec.ts') && !LEFT_OUT.includes(file));
  for (const spec of specs) await import(`../../${folder}/${spec}`);
}
