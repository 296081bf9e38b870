export { type Fault, FAULT_KINDS, isFault } from './fault.js';
export { type Attempt, type Mark, type Marks, marksOf } from './marks.js';
export { balancedOpenings, isBalanced, type Opening, quietOpenings, repeated } from './openings.js';
export { type Question, questionsFor, STAGE_DISCS, STAGES } from './questions.js';
export { seededRandom } from './random.js';
export {
  type Answer,
  type Limits,
  type Player,
  playGame,
  type Position,
  positionAfter,
  refusalOf,
} from './referee.js';
export { type Encounter, type Fixture, fixturesOf } from './schedule.js';
export { type Contest, contestOf, type Standing } from './table.js';
