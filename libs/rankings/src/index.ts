export { RANKINGS_SCHEMA, RankingsModule } from './rankings.module.js';
