import { Controller, Get, Param, Query as QueryString } from '@nestjs/common';
import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { ApiProperty } from '@nestjs/swagger';
import { IsInt, IsOptional, Min } from 'class-validator';
import type { Game } from '#contract';
import { emptyFold, extendInTurns, type Recorded } from '#event-store';
import { Endpoint, FormatQuery, InvalidRequest, IsTime, IsZone, Route } from '#http';
import { PlayerDirectory } from '#players';
import type { GameEvent } from '../domain/events.js';
import { countMoves, upToMove } from '../domain/history.js';
import { gameView, playersOf } from '../game-view.js';
import { found, GAME, readGameId } from '../game.aggregate.js';
import { GameRepository } from '../game.repository.js';
import { GAME_ID } from '../http/game-route.js';
import { gameText } from '../http/game-text.js';

class ReplayQuery extends FormatQuery {
  @ApiProperty({ description: 'After this many discs.' })
  @IsOptional()
  @IsInt()
  @Min(0)
  move?: number;

  @ApiProperty({ description: 'After this many events.' })
  @IsOptional()
  @IsInt()
  @Min(1)
  version?: number;

  @IsOptional() @IsTime('At this instant.') at?: string;
  @IsZone() tz?: string;
}

export class ReplayGame extends Query<Game> {
  constructor(
    readonly gameId: string,
    readonly moment: ReplayQuery,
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
    const game = found((await extendInTurns(GAME, emptyFold(gameId), history)).state);
    return gameView(game, await this.players.namesOf(playersOf(game)));
  }
}

function upTo({ move, version, at }: ReplayQuery, history: Recorded<GameEvent>[]): Recorded<GameEvent>[] {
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

@Controller()
export class ReplayGameRoute extends Route {
  @Get('v1/games/:id/replay')
  @GAME_ID
  @Endpoint({
    summary: 'Replay a game to a move, a version or an instant',
    description:
      'With none of the three, it is the game as it stands. After a deciding disc, `move` includes the result. A moment that the game has not reached, or a time before it was created, is refused.',
    access: 'reader',
    tag: 'Games',
    reply: { description: 'The game as it stood then, folded from the log.', schema: 'Game', text: gameText },
    problems: ['game-not-found'],
  })
  replayGame(@Param('id') gameId: string, @QueryString() moment: ReplayQuery): Promise<Game> {
    return this.queries.execute(new ReplayGame(gameId, moment));
  }
}
