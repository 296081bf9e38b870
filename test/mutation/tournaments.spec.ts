// The quickest first, since a mutant's run ends at the first failure.
import '../../libs/tournaments/src/domain/evolve.spec.js';
import '../../libs/tournaments/src/domain/pairing/sides.spec.js';
import '../../libs/tournaments/src/domain/refusals.spec.js';
import '../../libs/tournaments/src/domain/tournament.spec.js';
import '../../libs/tournaments/src/domain/evening.spec.js';
import '../../libs/tournaments/src/domain/standings.spec.js';
import '../../libs/tournaments/src/domain/pairing/pairing.spec.js';
import '../../libs/tournaments/src/domain/pairing/swiss.spec.js';
