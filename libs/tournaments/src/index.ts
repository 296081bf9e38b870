export { TOURNAMENTS_SCHEMA, TournamentsModule } from './tournaments.module.js';
