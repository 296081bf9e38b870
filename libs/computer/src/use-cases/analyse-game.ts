import { Controller, Get, Param } from '@nestjs/common';
import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { ApiParam } from '@nestjs/swagger';
import type { Analysis } from '#contract';
import { CurrentRequester, Endpoint, type Requester, Route } from '#http';
import { Analyses } from '../analyses.js';
import { SolverQueue } from '../solver-queue.js';

export class AnalyseGame extends Query<Analysis> {
  constructor(
    readonly gameId: string,
    readonly requester: Requester,
  ) {
    super();
  }
}

@QueryHandler(AnalyseGame)
export class AnalyseGameHandler implements IQueryHandler<AnalyseGame> {
  constructor(
    private readonly analyses: Analyses,
    private readonly solver: SolverQueue,
  ) {}

  async execute({ gameId, requester }: AnalyseGame): Promise<Analysis> {
    const { known, job } = await this.analyses.find(gameId);
    return known ?? this.solver.wait(requester, job);
  }
}

@Controller()
export class AnalyseGameRoute extends Route {
  @Get('v1/games/:id/analysis')
  @ApiParam({ name: 'id', description: 'The id of a finished game.' })
  @Endpoint({
    summary: 'Analyse a finished game',
    description:
      'It answers when its turn is done, and loses its place in line if the caller hangs up. Those who want the same game share one search. A board that is too large to solve is not searched.',
    access: 'member',
    tag: 'Games',
    reply: {
      description: 'What each move was worth, and the one that decided the game.',
      schema: 'Analysis',
    },
    problems: ['game-not-found', 'game-not-finished'],
  })
  analyseGame(@Param('id') gameId: string, @CurrentRequester() requester: Requester): Promise<Analysis> {
    return this.queries.execute(new AnalyseGame(gameId, requester));
  }
}
