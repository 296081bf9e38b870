import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { InjectRepository } from '@nestjs/typeorm';
import { Repository } from 'typeorm';
import { type Game, readId } from '#contract';
import { type Projected, Projections } from '#event-store';
import { PlayerDirectory } from '#players';
import { gameView, playersOf } from '../game-view.js';
import { found, GameRepository } from '../game.repository.js';
import { Timekeeper } from '../live/timekeeper.js';
import { GameRow } from '../projection/game.entity.js';
import { fromSnapshot } from '../projection/snapshot.js';

export class GetGame extends Query<Projected<Game>> {
  constructor(readonly gameId: string) {
    super();
  }
}

@QueryHandler(GetGame)
export class GetGameHandler implements IQueryHandler<GetGame> {
  constructor(
    @InjectRepository(GameRow) private readonly rows: Repository<GameRow>,
    private readonly projections: Projections,
    private readonly games: GameRepository,
    private readonly players: PlayerDirectory,
    private readonly time: Timekeeper,
  ) {}

  async execute({ gameId }: GetGame): Promise<Projected<Game>> {
    const id = found(readId(gameId));
    const eventsBehind = await this.projections.untilFresh('games');
    const row = await this.rows.findOneBy({ id });
    // A lagging projection cannot tell a new game from none, and the log can.
    const game = !row && eventsBehind > 0 ? await this.games.load(id) : fromSnapshot(found(row).state);

    const names = await this.players.namesOf(playersOf(game));
    return { value: gameView(game, names, this.time.now()), eventsBehind };
  }
}
