export { Board } from './board.js';
export { type Color, COLORS, opponentOf } from './color.js';
export { drawBoard } from './drawing.js';
export { EditionCheck, RULES_EDITION } from './editions.js';
export { ColumnFull, ColumnOutOfRange, InvalidBoard } from './errors.js';
export type { Cell, Grid } from './grid.js';
export { playMoves } from './play-moves.js';
export { CLASSIC, defaultConnect, isClassic, isSolvable, requirePlayable, type Shape } from './shape.js';
