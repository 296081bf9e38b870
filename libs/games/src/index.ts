export { CallOffGame } from './use-cases/call-off-game.js';
export { StartPairedGame } from './use-cases/start-paired-game.js';
export { DropDisc } from './use-cases/drop-disc.js';
export { createGame, LONGEST_SIDE } from './domain/create-game.js';
export { dropDisc } from './domain/drop-disc.js';
export { joinGame } from './domain/join-game.js';
export { decideAgain } from './domain/decide-again.js';
export type { GameDrawn, GameEvent, GameUnvoided, GameVoided, GameWon } from './domain/events.js';
export { evolve } from './domain/evolve.js';
export {
  colorToMove,
  type ComputerTurn,
  type Game,
  haveBothMoved,
  isComputerToMove,
  isUnfinished,
  openingDiscsOf,
} from './domain/game.js';
export { GameNotFinished } from './domain/refusals.js';
export type { Names } from './domain/sentences.js';
export { GameClock } from './game-clock.js';
export { eventView, gameView, playerIn, playersOf } from './game-view.js';
export type { GameSettings } from './game-settings.js';
export { GAME, gameIdOf } from './game.aggregate.js';
export { GameRepository } from './game.repository.js';
export { GAMES_SCHEMA, GamesModule } from './games.module.js';
export { GetGame } from './use-cases/get-game.js';
export { ListComputerTurns } from './use-cases/list-computer-turns.js';
export { ListGames } from './use-cases/list-games.js';
export { ListPlayedGames, type PlayedGame } from './use-cases/list-played-games.js';
export { GetUnfinishedGamesPage, ListUnfinishedGames } from './use-cases/list-unfinished-games.js';
export { GAME_ID } from './http/game-route.js';
export { IsMoves } from './http/record.dto.js';
export { ClockBody, IsClock, TermsBody } from './http/request.dto.js';
export { PairedGames } from './paired-games.js';
export { PairedRecords } from './paired-records.js';
export { Presence } from './presence/presence.js';
export { CountedGames } from './projection/counted-games.js';
export { replayProven } from './replay-proven.js';
