export type { GameDrawn, GameWon } from './domain/events.js';
export { GAME_CATEGORY } from './game.repository.js';
export { GAMES_SCHEMA, GamesModule } from './games.module.js';
