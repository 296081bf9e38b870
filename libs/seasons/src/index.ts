export { SEASON, SeasonRepository } from './season.repository.js';
export { SEASONS_SCHEMA, SeasonsModule } from './seasons.module.js';
