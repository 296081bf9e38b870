export { analyse, type Judgement, UNKNOWN } from './analysis.js';
export { fitsBitboard } from './layout.js';
export { chooseColumn, type Level } from './opponent.js';
export { Solver } from './solver.js';
