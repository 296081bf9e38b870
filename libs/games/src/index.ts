export { DropDisc } from './commands/drop-disc.js';
export { LONGEST_SIDE } from './domain/create-game.js';
export { decideAgain, forfeiter, isTimeOut } from './domain/decide-again.js';
export type {
  GameCreated,
  GameDrawn,
  GameEvent,
  GameUnvoided,
  GameVoided,
  GameWon,
} from './domain/events.js';
export { evolve, replay } from './domain/game.aggregate.js';
export { colorToMove, type ComputerTurn, type Game, isComputerToMove, isUnfinished } from './domain/game.js';
export { LOBBY_CATEGORY, lobbyOf } from './domain/lobby.js';
export { GameNotFinished } from './domain/refusals.js';
export type { GameSettings } from './game-settings.js';
export { GAME_CATEGORY, gameIdOf, streamOf } from './game-id.js';
export { GameRepository } from './game.repository.js';
export { GAMES_SCHEMA, GamesModule } from './games.module.js';
export { forgetUptime } from './live/timekeeper.js';
export { ListComputerTurns } from './queries/list-computer-turns.js';
