import { Controller, Get, Param, Query, Res } from '@nestjs/common';
import { QueryBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import type { Game, GameEvent, Page } from '#contract';
import { Endpoint, sendList, withStaleness } from '#http';
import { GetGame } from '../queries/get-game.js';
import { ListGameEvents } from '../queries/list-game-events.js';
import { ListGames } from '../queries/list-games.js';
import { ReplayGame } from '../queries/replay-game.js';
import { GAMES_CSV } from './game-csv.js';
import { eventListText, gameListText, gameText } from './game-text.js';
import { EventListQuery, GAME_ID, GameListQuery, ReplayQuery } from './request.dto.js';

@ApiTags('Games')
@Controller('v1/games')
export class GameQueriesController {
  constructor(private readonly queries: QueryBus) {}

  @Get()
  @Endpoint({
    summary: 'List games',
    access: 'reader',
    reply: { description: 'Games, newest first.', schema: 'GamePage', text: gameListText, hasCsv: true },
    problems: ['player-not-found'],
    projected: true,
  })
  listGames(@Query() filter: GameListQuery, @Res() reply: FastifyReply): Promise<void> {
    return sendList(reply, filter, GAMES_CSV, (part) =>
      this.queries.execute(new ListGames(Object.assign({}, filter, part))),
    );
  }

  @Get(':id')
  @GAME_ID
  @Endpoint({
    summary: 'Read a game',
    access: 'reader',
    reply: { description: 'The game as it stands.', schema: 'Game', text: gameText },
    problems: ['game-not-found'],
    projected: true,
  })
  async getGame(@Param('id') gameId: string, @Res({ passthrough: true }) reply: FastifyReply): Promise<Game> {
    return withStaleness(reply, await this.queries.execute(new GetGame(gameId)));
  }

  @Get(':id/events')
  @GAME_ID
  @Endpoint({
    summary: 'List the events of a game',
    access: 'reader',
    reply: { description: 'Events, oldest first.', schema: 'EventPage', text: eventListText },
    problems: ['game-not-found'],
  })
  listGameEvents(@Param('id') gameId: string, @Query() page: EventListQuery): Promise<Page<GameEvent>> {
    return this.queries.execute(new ListGameEvents(gameId, page));
  }

  @Get(':id/replay')
  @GAME_ID
  @Endpoint({
    summary: 'Replay a game to a move, a version or an instant',
    access: 'reader',
    reply: { description: 'The game as it stood then, folded from the log.', schema: 'Game', text: gameText },
    problems: ['game-not-found'],
  })
  replayGame(@Param('id') gameId: string, @Query() moment: ReplayQuery): Promise<Game> {
    return this.queries.execute(new ReplayGame(gameId, moment));
  }
}
