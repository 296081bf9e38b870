import { Module } from '@nestjs/common';
import { AnalyseGameHandler } from './analyse-game.js';
import { AnalysisController } from './analysis.controller.js';
import { Opponent } from './opponent.js';
import { SearchPool } from './search-pool.js';

@Module({
  controllers: [AnalysisController],
  providers: [SearchPool, Opponent, AnalyseGameHandler],
})
export class ComputerModule {}
