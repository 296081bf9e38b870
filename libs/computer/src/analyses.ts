import { Injectable } from '@nestjs/common';
import type { Accuracy, AnalysedMove, Analysis, TurningPoint } from '#contract';
import { Cache, Feed } from '#event-store';
import { type Game, GameNotFinished, GameRepository, openingDiscsOf } from '#games';
import { type Color, isSolvable, opponentOf } from '#rules';
import { type Judgement, UNKNOWN } from '#solver';
import { SearchPool } from './search-pool.js';
import type { Job } from './solver-queue.js';

/** In moves: some 4,000 classic games. */
const CACHE_SIZE = 100_000;

const GIVEN = { given: true, ...UNKNOWN } as const;

@Injectable()
export class Analyses {
  /** A finished game's moves never change. */
  private readonly cache: Cache<Analysis>;

  constructor(
    private readonly games: GameRepository,
    private readonly pool: SearchPool,
    feed: Feed,
  ) {
    this.cache = new Cache(feed, { maxSize: CACHE_SIZE, sizeCalculation: ({ moves }) => 1 + moves.length });
  }

  /** The game's analysis if it needs no search, and the job that makes it otherwise. */
  find(gameId: string): Promise<{ known?: Analysis; job: Job<Analysis> }> {
    return this.cache.fill(async (keep) => {
      const game = await this.games.require(gameId);
      if (game.status !== 'finished') throw new GameNotFinished();

      const { id, board, moves } = game;
      const run = async (signal: AbortSignal): Promise<Analysis> => {
        const analysis = analysisOf(game, await this.pool.analyse({ shape: board.shape, moves }, signal));
        keep(id, analysis);
        return analysis;
      };
      return {
        known: isSolvable(board.shape)
          ? this.cache.get(id)
          : analysisOf(
              game,
              moves.map(() => UNKNOWN),
            ),
        job: { key: `analysis ${id} ${moves.join()}`, run },
      };
    });
  }
}

function analysisOf(game: Game, judgements: readonly Judgement[]): Analysis {
  const moves = judgements.map((judgement, index) => ({
    move: index + 1,
    color: index % 2 === 0 ? game.first : opponentOf(game.first),
    column: Number(game.moves[index]),
    ...(index < openingDiscsOf(game) ? GIVEN : judgement),
  }));
  return {
    gameId: game.id,
    moves,
    accuracy: { red: accuracyOf('red', moves), green: accuracyOf('green', moves) },
    turningPoint: turningPointOf(moves),
  };
}

function accuracyOf(player: Color, moves: readonly AnalysedMove[]): Accuracy {
  const choices = moves.filter(({ color, critical }) => color === player && critical);
  return { choices: choices.length, best: choices.filter(({ threwAway }) => threwAway === 'nothing').length };
}

function turningPointOf(moves: readonly AnalysedMove[]): TurningPoint | null {
  const { move, betterColumn } = moves.findLast((analysed) => analysed.betterColumn !== null) ?? {};
  return move && betterColumn ? { move, betterColumn } : null;
}
