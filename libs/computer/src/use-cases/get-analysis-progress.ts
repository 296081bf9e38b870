import { Controller, Get, Param } from '@nestjs/common';
import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { ApiParam } from '@nestjs/swagger';
import type { AnalysisProgress } from '#contract';
import { CurrentRequester, Endpoint, type Requester, Route } from '#http';
import { Analyses } from '../analyses.js';
import { SolverQueue } from '../solver-queue.js';

/** Shorter than any proxy's patience. */
const WAIT_MS = 3000;

export class GetAnalysisProgress extends Query<AnalysisProgress> {
  constructor(
    readonly gameId: string,
    readonly requester: Requester,
  ) {
    super();
  }
}

@QueryHandler(GetAnalysisProgress)
export class GetAnalysisProgressHandler implements IQueryHandler<GetAnalysisProgress> {
  constructor(
    private readonly analyses: Analyses,
    private readonly solver: SolverQueue,
  ) {}

  async execute({ gameId, requester }: GetAnalysisProgress): Promise<AnalysisProgress> {
    const { known, job } = await this.analyses.find(gameId);
    // A newcomer hears at once where they stand.
    const waitMs = this.solver.ahead(requester, job) === undefined ? 0 : WAIT_MS;
    const analysis = known ?? (await this.solver.wait(requester, job, waitMs)) ?? null;
    return { ahead: analysis ? 0 : (this.solver.ahead(requester, job) ?? 0), analysis };
  }
}

@Controller()
export class GetAnalysisProgressRoute extends Route {
  @Get('v1/games/:id/analysis/progress')
  @ApiParam({ name: 'id', description: 'The id of a finished game.' })
  @Endpoint({
    summary: 'Wait in line for a game’s analysis',
    description:
      'The first reply comes at once, and each later one within 3 seconds. The place is kept for 15 seconds after a reply. `ahead` can rise, since addresses take turns.',
    access: 'member',
    tag: 'Games',
    reply: {
      description:
        'The analysis, or within 3 seconds how many games are ahead. Ask again at once: the place is kept for 15 seconds.',
      schema: 'AnalysisProgress',
    },
    problems: ['game-not-found', 'game-not-finished'],
  })
  getAnalysisProgress(
    @Param('id') gameId: string,
    @CurrentRequester() requester: Requester,
  ): Promise<AnalysisProgress> {
    return this.queries.execute(new GetAnalysisProgress(gameId, requester));
  }
}
