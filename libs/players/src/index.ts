export type { Account } from './domain/account.js';
export { requireInvitable } from './domain/decisions.js';
export { PLAYER, registrationOf } from './player.aggregate.js';
export { PlayerArchive, type StoredPlayer } from './player-archive.js';
export { nameSql, PlayerDirectory } from './player-directory.js';
export { PlayerRepository, readPlayerId } from './player.repository.js';
export { PlayerTokens } from './player-tokens.js';
export { PLAYERS_SCHEMA, PlayersModule } from './players.module.js';
export { Provenances } from './provenances.js';
