// The quickest first, since a mutant's run ends at the first failure.
import '../../libs/tournaments/src/domain/evolve.spec.js';
import '../../libs/tournaments/src/domain/pairing/sides.spec.js';
import '../../libs/tournaments/src/domain/refusals.spec.js';
import '../../libs/tournaments/src/domain/sentences.spec.js';
import '../../libs/tournaments/src/domain/tournament.spec.js';
import '../../libs/tournaments/src/domain/bracket.spec.js';
import '../../libs/tournaments/src/domain/set-result.spec.js';
import '../../libs/tournaments/src/domain/forfeits.spec.js';
import '../../libs/tournaments/src/domain/rounds.spec.js';
import '../../libs/tournaments/src/domain/settings.spec.js';
import '../../libs/tournaments/src/domain/standings.spec.js';
import '../../libs/tournaments/src/domain/pairing/pairing.spec.js';
import '../../libs/tournaments/src/domain/pairing/swiss.spec.js';
