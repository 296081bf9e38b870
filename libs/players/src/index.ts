export { PlayerRefDto } from './http/player.dto.js';
export { PlayerDirectory } from './player-directory.js';
export { PLAYERS_SCHEMA, PlayersModule } from './players.module.js';
export { bearerToken, newToken } from './token.js';
