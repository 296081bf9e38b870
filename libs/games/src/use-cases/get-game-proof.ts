import { Controller, Get, Param } from '@nestjs/common';
import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import type { Proof } from '#contract';
import { streamOf } from '#event-store';
import { CallerGone, Endpoint, Route } from '#http';
import { Prover } from '#proofs';
import { requireFinished } from '../domain/preconditions.js';
import { GAME } from '../game.aggregate.js';
import { GameRepository } from '../game.repository.js';
import { GAME_ID } from '../http/game-route.js';

export class GetGameProof extends Query<Proof> {
  constructor(
    readonly gameId: string,
    readonly gone: AbortSignal,
  ) {
    super();
  }
}

@QueryHandler(GetGameProof)
export class GetGameProofHandler implements IQueryHandler<GetGameProof> {
  constructor(
    private readonly games: GameRepository,
    private readonly prover: Prover,
  ) {}

  async execute({ gameId, gone }: GetGameProof): Promise<Proof> {
    const game = await this.games.require(gameId);
    requireFinished(game);
    return this.prover.prove(streamOf(GAME, game.id), gone);
  }
}

@Controller()
export class GetGameProofRoute extends Route {
  @Get('v1/games/:id/proof')
  @GAME_ID
  @Endpoint({
    summary: 'Prove a finished game',
    access: 'reader',
    tag: 'Proofs',
    reply: {
      description: 'A signed checkpoint, and each event of the game with the hashes that place it there.',
      schema: 'Proof',
    },
    problems: ['game-not-found', 'no-signing-key', 'game-not-finished', 'proof-too-large'],
  })
  getGameProof(@Param('id') gameId: string, @CallerGone() gone: AbortSignal): Promise<Proof> {
    return this.queries.execute(new GetGameProof(gameId, gone));
  }
}
