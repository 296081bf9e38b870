export { LONGEST_SIDE } from './domain/create-game.js';
export { decideAgain, forfeiter } from './domain/decide-again.js';
export type { GameDrawn, GameEvent, GameUnvoided, GameVoided, GameWon } from './domain/events.js';
export { evolve, replay } from './domain/game.aggregate.js';
export type { Game } from './domain/game.js';
export { GAME_CATEGORY, gameIdOf } from './game.repository.js';
export { GAMES_SCHEMA, GamesModule } from './games.module.js';
