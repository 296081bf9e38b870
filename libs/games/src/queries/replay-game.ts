import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import type { Game, ReplayRequest } from '#contract';
import { InvalidRequest } from '#http';
import { PlayerDirectory } from '#players';
import type { RecordedGameEvent } from '../domain/events.js';
import { replay } from '../domain/evolve.js';
import { countMoves, upToMove } from '../domain/history.js';
import { gameView, playersOf } from '../game-view.js';
import { found, readGameId } from '../game.aggregate.js';
import { GameRepository } from '../game.repository.js';

export class ReplayGame extends Query<Game> {
  constructor(
    readonly gameId: string,
    readonly moment: ReplayRequest,
  ) {
    super();
  }
}

@QueryHandler(ReplayGame)
export class ReplayGameHandler implements IQueryHandler<ReplayGame> {
  constructor(
    private readonly games: GameRepository,
    private readonly players: PlayerDirectory,
  ) {}

  async execute({ gameId, moment }: ReplayGame): Promise<Game> {
    const [, second] = (['move', 'version', 'at'] as const).filter((field) => moment[field] !== undefined);
    if (second) throw InvalidRequest.of(second, 'is one too many: give only one of move, version and at');

    const history = upTo(moment, await this.games.history(readGameId(gameId)));
    const game = found(replay(history));
    return gameView(game, await this.players.namesOf(playersOf(game)));
  }
}

function upTo({ move, version, at }: ReplayRequest, history: RecordedGameEvent[]): RecordedGameEvent[] {
  const createdAt = found(history[0]).at;

  if (move !== undefined) {
    const moves = countMoves(history);
    if (move > moves) throw InvalidRequest.of('move', `must be from 0 to ${moves} for this game`);
    return upToMove(history, move);
  }
  if (version !== undefined) {
    if (version > history.length)
      throw InvalidRequest.of('version', `must be from 1 to ${history.length} for this game`);
    return history.slice(0, version);
  }
  if (at !== undefined) {
    if (at < createdAt)
      throw InvalidRequest.of('at', `must be ${createdAt} or later, when this game was created`);
    return history.filter((event) => event.at <= at);
  }
  return history;
}
