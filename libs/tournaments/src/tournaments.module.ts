import { type DynamicModule, Module } from '@nestjs/common';
import type { Schema } from '#database';
import { useCasesBeside } from '#http';
import { Director } from './director.js';
import { CreateTournaments1798156820000 } from './migrations/1798156820000-create-tournaments.js';
import { AddRoundsDue1798156847000 } from './migrations/1798156847000-add-rounds-due.js';
import { ReportPairings1798156873000 } from './migrations/1798156873000-report-pairings.js';
import { Pairer } from './pairer.js';
import { TournamentList } from './projection/tournament-list.js';
import { TournamentsProjection } from './projection/tournaments.projection.js';
import { ResultsAhead } from './results-ahead.js';
import { RoundsDue } from './rounds-due.js';
import { TournamentSentences } from './tournament-sentences.js';
import { TournamentStreams } from './tournament-streams.js';
import { TournamentViews } from './tournament-views.js';
import { TournamentReactor } from './tournament.reactor.js';
import { TournamentRepository } from './tournament.repository.js';

export const TOURNAMENTS_SCHEMA: Schema = {
  migrations: [CreateTournaments1798156820000, AddRoundsDue1798156847000, ReportPairings1798156873000],
};

@Module({
  providers: [
    Director,
    Pairer,
    ResultsAhead,
    RoundsDue,
    TournamentList,
    TournamentReactor,
    TournamentRepository,
    TournamentSentences,
    TournamentsProjection,
    TournamentStreams,
    TournamentViews,
  ],
  exports: [TournamentList, TournamentSentences],
})
export class TournamentsModule {
  static async forRoot(): Promise<DynamicModule> {
    return { module: TournamentsModule, global: true, ...(await useCasesBeside(import.meta.url)) };
  }
}
