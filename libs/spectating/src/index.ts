export { GameStateCache } from './game-state-cache.js';
export { SpectatingModule } from './spectating.module.js';
