import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { buildRelease, isInHistory, programIn } from '../test/support/releases.js';
import { FOURFOLD_CONTENDER } from './contenders.js';
import { temporaryFolder } from './machine.js';

/** This build, and a commit or a built checkout to hold against it. */
export function buildsAgainst(against) {
  // npm runs a script in the project's root, and says here where it was called from.
  const checkout = programIn(resolve(process.env.INIT_CWD ?? '.', against));
  if (!existsSync(checkout) && !isInHistory(against))
    throw new Error(`${against} is neither a built checkout nor a commit of this clone.`);

  const program = existsSync(checkout) ? checkout : buildRelease(against, temporaryFolder());
  return [
    { ...FOURFOLD_CONTENDER, name: 'This build' },
    { ...FOURFOLD_CONTENDER, name: against, command: [program, 'serve'] },
  ];
}
