import { Controller, Get, Param } from '@nestjs/common';
import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { InjectRepository } from '@nestjs/typeorm';
import { Any, Repository } from 'typeorm';
import type { Game } from '#contract';
import { Batcher, type Projected, Projections } from '#event-store';
import { Endpoint, Route } from '#http';
import { PlayerDirectory } from '#players';
import { GameClock } from '../game-clock.js';
import { gameView, playersOf } from '../game-view.js';
import { found, readGameId } from '../game.aggregate.js';
import { GameRepository } from '../game.repository.js';
import { GAME_ID } from '../http/game-route.js';
import { gameText } from '../http/game-text.js';
import { GameRow } from '../projection/game.entity.js';
import { fromSnapshot } from '../projection/snapshot.js';

export class GetGame extends Query<Projected<Game>> {
  constructor(readonly gameId: string) {
    super();
  }
}

@QueryHandler(GetGame)
export class GetGameHandler implements IQueryHandler<GetGame> {
  /** The projection lets its waiting readers go all at once, so they share a query. */
  private readonly snapshots = new Batcher(async (ids: string[]) => {
    const rows = await this.rows.find({ select: { id: true, state: true }, where: { id: Any(ids) } });
    const byId = new Map(rows.map(({ id, state }) => [id, state]));
    return ids.map((id) => byId.get(id));
  });

  constructor(
    @InjectRepository(GameRow) private readonly rows: Repository<GameRow>,
    private readonly projections: Projections,
    private readonly games: GameRepository,
    private readonly players: PlayerDirectory,
    private readonly clock: GameClock,
  ) {}

  async execute({ gameId }: GetGame): Promise<Projected<Game>> {
    const id = readGameId(gameId);
    // Players read their game after each move, and the node that took the move has it folded already.
    // A halt is told in every read of a game, so that clients hear of it.
    const kept = !this.projections.isHalted('games') && (await this.games.loadIfRemembered(id));
    if (!kept) return this.fromReadModel(id);

    // These are fresh only because `loadIfRemembered` has just asked the feed, which tells of every rename.
    const names = await this.players.rememberedNamesOf(playersOf(kept));
    return { value: gameView(kept, names, this.clock.now()), eventsBehind: 0 };
  }

  private async fromReadModel(id: string): Promise<Projected<Game>> {
    const eventsBehind = await this.projections.untilFresh('games');
    const snapshot = await this.snapshots.add(id);
    // A lagging projection cannot tell a new game from none, and the log can.
    const game = !snapshot && eventsBehind > 0 ? await this.games.require(id) : fromSnapshot(found(snapshot));

    const names = await this.players.namesOf(playersOf(game));
    return { value: gameView(game, names, this.clock.now()), eventsBehind };
  }
}

@Controller()
export class GetGameRoute extends Route {
  @Get('v1/games/:id')
  @GAME_ID
  @Endpoint({
    summary: 'Read a game',
    access: 'reader',
    tag: 'Games',
    reply: { description: 'The game as it stands.', schema: 'Game', text: gameText },
    problems: ['game-not-found'],
    projected: true,
    isCheap: true,
  })
  getGame(@Param('id') gameId: string): Promise<Projected<Game>> {
    return this.queries.execute(new GetGame(gameId));
  }
}
