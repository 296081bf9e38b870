// See docs/performance.md for the method.

import { CONTENDERS } from './contenders.js';
import { compete, readFlags } from './contest.js';
import { withPostgres } from './machine.js';
import { reportRivals } from './report.js';

const flags = readFlags();

await withPostgres((postgres) => compete(postgres, CONTENDERS, flags, reportRivals));
