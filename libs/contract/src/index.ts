export * from './actors.js';
export * from './game.js';
export * from './ids.js';
export type * from './page.js';
export * from './player.js';
export * from './operations.js';
export * from './problem.js';
export type * from './ranking.js';
export * from './ranking-table.js';
