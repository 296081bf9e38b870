export { RANKINGS_SCHEMA, RankingsModule } from './rankings.module.js';
export { GetRatings } from './use-cases/get-ratings.js';
export { GetPlayerStats } from './use-cases/get-player-stats.js';
export { ListRatings } from './use-cases/list-ratings.js';
