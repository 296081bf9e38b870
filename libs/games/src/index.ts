export type { GameDrawn, GameUnvoided, GameVoided, GameWon } from './domain/events.js';
export { GAME_CATEGORY, gameIdOf } from './game.repository.js';
export { GAMES_SCHEMA, GamesModule } from './games.module.js';
