import { Controller, Get, Query as QueryString, Res } from '@nestjs/common';
import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { ApiProperty } from '@nestjs/swagger';
import { IsBoolean, IsIn, IsOptional, Matches } from 'class-validator';
import type { FastifyReply } from 'fastify';
import { type Game, GAME_STATUSES, type GameStatus, type Page, readId } from '#contract';
import { type Projected, Projections, readInTurn } from '#event-store';
import { IsGroup, Members } from '#groups';
import {
  asWord,
  Endpoint,
  ID_CURSOR,
  InvalidRequest,
  IsCursor,
  IsPlayer,
  IsTime,
  IsZone,
  ListQuery,
  Normalise,
  NUMBER_AND_ID_CURSOR,
  Route,
  sendList,
} from '#http';
import { PlayerDirectory } from '#players';
import { GameClock } from '../game-clock.js';
import { gameView, playersOf } from '../game-view.js';
import { GAMES_CSV } from '../http/game-csv.js';
import { gameListText } from '../http/game-text.js';
import { GameSearch } from '../projection/game-search.js';
import { fromSnapshot } from '../projection/snapshot.js';

class GameListQuery extends ListQuery {
  @ApiProperty({ description: 'Only games in this state.' })
  @IsOptional()
  @IsIn(GAME_STATUSES)
  status?: GameStatus;

  @IsOptional()
  @IsPlayer('Only games in which this player (id or name) has a seat or an invitation.')
  player?: string;

  @IsOptional() @IsPlayer('With `player`: only their games with this other one.') opponent?: string;

  @ApiProperty({ description: 'Only the games that are voided, or only the others.' })
  @IsOptional()
  @IsBoolean()
  voided?: boolean;

  @ApiProperty({ description: 'Only the games of the tournament with this id.' })
  @Normalise(asWord)
  @IsOptional()
  @Matches(ID_CURSOR, { message: '$property must be the id of a tournament' })
  tournament?: string;

  @IsGroup('Only games in which a member of the group with this id has a seat or an invitation.')
  group?: string;

  @IsOptional() @IsTime('Only games created at or after this time.') from?: string;
  @IsOptional() @IsTime('Only games created before this time.') to?: string;
  @IsOptional() @IsTime('Only games that ended at or after this time.') finishedFrom?: string;
  @IsOptional() @IsTime('Only games that ended before this time.') finishedTo?: string;
  @IsZone() tz?: string;
  @IsCursor(NUMBER_AND_ID_CURSOR) cursor?: string;
}

export class ListGames extends Query<Projected<Page<Game>>> {
  constructor(
    readonly filter: Readonly<GameListQuery>,
    readonly viewerId?: string,
  ) {
    super();
  }
}

@QueryHandler(ListGames)
export class ListGamesHandler implements IQueryHandler<ListGames> {
  constructor(
    private readonly search: GameSearch,
    private readonly projections: Projections,
    private readonly players: PlayerDirectory,
    private readonly members: Members,
    private readonly clock: GameClock,
  ) {}

  async execute({
    filter: { player, opponent, group, ...filter },
    viewerId,
  }: ListGames): Promise<Projected<Page<Game>>> {
    if (opponent && !player) throw InvalidRequest.of('opponent', 'needs a player');
    const playerId = player && (await this.players.require(player)).id;
    const opponentId = opponent && (await this.players.require(opponent)).id;
    const [end] = [filter.to, filter.finishedTo].filter((time) => time !== undefined).sort();
    const among =
      group === undefined ? undefined : await this.players.withMerged(await this.members.of(group, end));

    const eventsBehind = await this.projections.untilFresh('games');
    const search = (): ReturnType<GameSearch['page']> =>
      this.search.page({ ...filter, playerId, opponentId, among, viewerId });
    const page = await (filter.cursor ? readInTurn(search) : search());
    const games = page.items.map(({ state }) => fromSnapshot(state));
    const names = await this.players.namesOf(games.flatMap(playersOf));

    const now = this.clock.now();
    return {
      value: { items: games.map((game) => gameView(game, names, now)), next: page.next },
      eventsBehind,
    };
  }
}

@Controller()
export class ListGamesRoute extends Route {
  @Get('v1/games')
  @Endpoint({
    summary: 'List games',
    access: 'reader',
    tag: 'Games',
    reply: {
      description: 'Games, newest first. An unlisted one that has not begun is listed only to its players.',
      schema: 'GamePage',
      text: gameListText,
      hasCsv: true,
    },
    problems: ['player-not-found', 'group-not-found'],
    projected: true,
  })
  listGames(@QueryString() filter: GameListQuery, @Res() reply: FastifyReply): Promise<void> {
    // Where reading is public, a request has no principal.
    const viewerId = readId(reply.request.requesterId ?? '');
    return sendList(reply, filter, GAMES_CSV, (part) =>
      this.queries.execute(new ListGames(Object.assign({}, filter, part), viewerId)),
    );
  }
}
