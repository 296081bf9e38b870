export { TournamentList } from './projection/tournament-list.js';
export { TOURNAMENTS_SCHEMA, TournamentsModule } from './tournaments.module.js';
export { TournamentSentences } from './tournament-sentences.js';
export { GetTournament } from './use-cases/get-tournament.js';
export { ListEntered } from './use-cases/list-entered.js';
export { ListPairings } from './use-cases/list-pairings.js';
export { ListStandings } from './use-cases/list-standings.js';
