export { TOURNAMENTS_SCHEMA, TournamentsModule } from './tournaments.module.js';
export { TournamentSentences } from './tournament-sentences.js';
