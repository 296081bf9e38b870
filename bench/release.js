// See docs/performance.md for the method.

import { LATEST_RELEASE } from '../test/support/releases.js';
import { compete, readFlags } from './contest.js';
import { withPostgres } from './machine.js';
import { reportPair } from './report.js';
import { buildsAgainst } from './rival-build.js';

const { against, ...flags } = readFlags({ against: { type: 'string', default: LATEST_RELEASE } });

await withPostgres((postgres) => compete(postgres, buildsAgainst(against), flags, reportPair));
