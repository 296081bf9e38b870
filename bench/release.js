// See docs/performance.md for the method.

import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { buildRelease, isInHistory, LATEST_RELEASE, programIn } from '../test/support/releases.js';
import { FOURFOLD_CONTENDER } from './contenders.js';
import { compete, readFlags } from './contest.js';
import { temporaryFolder, withPostgres } from './machine.js';
import { reportPair } from './report.js';

const { against, ...flags } = readFlags({ against: { type: 'string', default: LATEST_RELEASE } });

// npm runs a script in the project's root, and says here where it was called from.
const checkout = programIn(resolve(process.env.INIT_CWD ?? '.', against));
if (!existsSync(checkout) && !isInHistory(against))
  throw new Error(`${against} is neither a built checkout nor a commit of this clone.`);

await withPostgres(async (postgres) => {
  const program = existsSync(checkout) ? checkout : buildRelease(against, temporaryFolder());
  const contenders = [
    { ...FOURFOLD_CONTENDER, name: 'This build' },
    { ...FOURFOLD_CONTENDER, name: against, command: [program, 'serve'] },
  ];
  await compete(postgres, contenders, flags, reportPair);
});
