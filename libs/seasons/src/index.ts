export { SEASON, SeasonRepository } from './season.repository.js';
export { SeasonsModule } from './seasons.module.js';
