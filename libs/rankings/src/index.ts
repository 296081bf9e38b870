export { RANKINGS_SCHEMA, RankingsModule } from './rankings.module.js';
export { GetRatings } from './use-cases/get-ratings.js';
