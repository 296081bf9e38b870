// position-counts.spec.ts is left out, since it runs for seconds.
import '../../libs/rules/src/board.spec.js';
import '../../libs/rules/src/drawing.spec.js';
import '../../libs/rules/src/editions.spec.js';
import '../../libs/rules/src/play-moves.spec.js';
import '../../libs/rules/src/room-for-line.spec.js';
import '../../libs/rules/src/shape.spec.js';
import '../../libs/rules/src/board.property.spec.js';
