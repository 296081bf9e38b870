import { Controller, Get, Param, Query as QueryString } from '@nestjs/common';
import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { ApiProperty } from '@nestjs/swagger';
import { IsInt, IsOptional, Min } from 'class-validator';
import { MAX_ENTRIES, type Page, type Pairing } from '#contract';
import { IsCursor, IsPlayer, IsZone, NUMBER_CURSOR, PageQuery, Route, toPage } from '#http';
import { PlayerDirectory } from '#players';
import { seats } from '../domain/tournament.js';
import { IsAsOf, IsPosition } from '../http/moment.dto.js';
import { TournamentRead } from '../http/tournament-route.js';
import { TournamentViews } from '../tournament-views.js';
import { TournamentRepository } from '../tournament.repository.js';

class PairingListQuery extends PageQuery {
  @ApiProperty({ description: 'Only those of this round.' })
  @IsOptional()
  @IsInt()
  @Min(1)
  round?: number;

  @IsOptional() @IsPlayer('Only those of this player (id or name).') player?: string;
  @IsAsOf() asOf?: string;
  @IsPosition() position?: number;
  @IsZone() tz?: string;
  @IsCursor(NUMBER_CURSOR) cursor?: string;
}

export class ListPairings extends Query<Page<Pairing>> {
  constructor(
    readonly tournamentId: string,
    readonly filter: Readonly<PairingListQuery>,
  ) {
    super();
  }
}

@QueryHandler(ListPairings)
export class ListPairingsHandler implements IQueryHandler<ListPairings> {
  constructor(
    private readonly tournaments: TournamentRepository,
    private readonly views: TournamentViews,
    private readonly players: PlayerDirectory,
  ) {}

  async execute({
    tournamentId,
    filter: { round, player, cursor = '0', limit, asOf, position },
  }: ListPairings): Promise<Page<Pairing>> {
    const tournament = await this.tournaments.at(tournamentId, { asOf, position });
    const playerId = player && (await this.players.require(player)).id;
    if (!tournament) return { items: [], next: null };
    const wanted = (round ? (tournament.pairings[round - 1] ?? []) : tournament.pairings.flat())
      .filter((pairing) => !playerId || seats(playerId)(pairing))
      .filter((pairing) => placeOf(pairing) > Number(cursor));

    const { items, next } = toPage(wanted, limit, (pairing) => String(placeOf(pairing)));
    const isPast = asOf !== undefined || position !== undefined;
    return { items: await this.views.ofPairings(tournament, items, isPast), next };
  }
}

/** Ids are not in this order, once a pairing has been undone. */
function placeOf({ round, board }: { round: number; board: number }): number {
  return round * MAX_ENTRIES + board;
}

@Controller()
export class ListPairingsRoute extends Route {
  @Get('v1/tournaments/:tournamentId/pairings')
  @TournamentRead('List a tournament’s pairings', {
    reply: { description: 'Round by round, and board by board.', schema: 'PairingPage' },
    problems: ['player-not-found'],
  })
  listPairings(
    @Param('tournamentId') id: string,
    @QueryString() filter: PairingListQuery,
  ): Promise<Page<Pairing>> {
    return this.queries.execute(new ListPairings(id, filter));
  }
}
