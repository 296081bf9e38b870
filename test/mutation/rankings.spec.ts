// rating-bounds.spec.ts is left out, since it runs for seconds.
import '../../libs/rankings/src/every-day.spec.js';
import '../../libs/rankings/src/figures.spec.js';
import '../../libs/rankings/src/game-counts.spec.js';
import '../../libs/rankings/src/pairs.spec.js';
import '../../libs/rankings/src/ranks.spec.js';
import '../../libs/rankings/src/standing.spec.js';
