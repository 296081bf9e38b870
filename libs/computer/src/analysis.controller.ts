import { Controller, Get, Param } from '@nestjs/common';
import { QueryBus } from '@nestjs/cqrs';
import { ApiParam, ApiTags } from '@nestjs/swagger';
import type { Analysis } from '#contract';
import { Endpoint } from '#http';
import { AnalyseGame } from './analyse-game.js';

@ApiTags('Games')
@Controller('v1/games')
export class AnalysisController {
  constructor(private readonly queries: QueryBus) {}

  @Get(':id/analysis')
  @ApiParam({ name: 'id', description: 'The id of a finished game.' })
  @Endpoint({
    summary: 'Analyse a finished game',
    access: 'member',
    reply: { description: 'Each move, with its exact value and the best columns.', schema: 'Analysis' },
    problems: ['game-not-found', 'game-not-finished'],
  })
  analyseGame(@Param('id') gameId: string): Promise<Analysis> {
    return this.queries.execute(new AnalyseGame(gameId));
  }
}
