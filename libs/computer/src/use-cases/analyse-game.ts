import { Controller, Get, Param } from '@nestjs/common';
import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { ApiParam } from '@nestjs/swagger';
import type { Accuracy, AnalysedMove, Analysis, TurningPoint } from '#contract';
import { Cache, Feed } from '#event-store';
import { type Game, GameNotFinished, GameRepository } from '#games';
import { Endpoint, Route } from '#http';
import { type Color, opponentOf } from '#rules';
import { SearchPool } from '../search-pool.js';

/** In moves: some 4,000 classic games. */
const CACHE_SIZE = 100_000;

export class AnalyseGame extends Query<Analysis> {
  constructor(readonly gameId: string) {
    super();
  }
}

@QueryHandler(AnalyseGame)
export class AnalyseGameHandler implements IQueryHandler<AnalyseGame> {
  /** A finished game's moves never change. Those who ask while it is being analysed share that search. */
  private readonly cache: Cache<Analysis>;

  constructor(
    private readonly games: GameRepository,
    private readonly pool: SearchPool,
    feed: Feed,
  ) {
    this.cache = new Cache(feed, { maxSize: CACHE_SIZE, sizeCalculation: ({ moves }) => 1 + moves.length });
  }

  async execute({ gameId }: AnalyseGame): Promise<Analysis> {
    const game = await this.games.require(gameId);
    if (game.status !== 'finished') throw new GameNotFinished();
    return this.cache.fetch(game.id, () => this.analyse(game));
  }

  private async analyse(game: Game): Promise<Analysis> {
    const moves = (await this.pool.analyse(game.board.shape, game.moves)).map((judgement, index) => ({
      move: index + 1,
      color: index % 2 === 0 ? game.first : opponentOf(game.first),
      column: Number(game.moves[index]),
      ...judgement,
    }));
    return {
      gameId: game.id,
      moves,
      accuracy: { red: accuracyOf('red', moves), green: accuracyOf('green', moves) },
      turningPoint: turningPointOf(moves),
    };
  }
}

function accuracyOf(player: Color, moves: readonly AnalysedMove[]): Accuracy {
  const choices = moves.filter(({ color, hadChoice }) => color === player && hadChoice);
  return { choices: choices.length, best: choices.filter(({ before, after }) => before === after).length };
}

function turningPointOf(moves: readonly AnalysedMove[]): TurningPoint | null {
  const { move, betterColumn } = moves.findLast((analysed) => analysed.betterColumn !== null) ?? {};
  return move && betterColumn ? { move, betterColumn } : null;
}

@Controller()
export class AnalyseGameRoute extends Route {
  @Get('v1/games/:id/analysis')
  @ApiParam({ name: 'id', description: 'The id of a finished game.' })
  @Endpoint({
    summary: 'Analyse a finished game',
    access: 'member',
    tag: 'Games',
    reply: {
      description: 'What each move was worth, and the one that decided the game.',
      schema: 'Analysis',
    },
    problems: ['game-not-found', 'game-not-finished'],
  })
  analyseGame(@Param('id') gameId: string): Promise<Analysis> {
    return this.queries.execute(new AnalyseGame(gameId));
  }
}
