export { isLegal, PLAYER_CATEGORY, playersChangedBy, requireInvitable, STATUS_AFTER } from './account.js';
export type { AccessSettings } from './http/access.guard.js';
export { PlayerRefDto } from './http/player.dto.js';
export { PlayerArchive, type StoredPlayer } from './player-archive.js';
export { PlayerDirectory } from './player-directory.js';
export { PlayerRepository } from './player.repository.js';
export { PLAYERS_SCHEMA, PlayersModule } from './players.module.js';
export { Suspended } from './refusals.js';
export { bearerToken, newToken } from './token.js';
