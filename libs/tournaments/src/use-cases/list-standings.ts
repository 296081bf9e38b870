import { Controller, Get, Inject, Param, Query as QueryString, Res } from '@nestjs/common';
import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { IsOptional } from 'class-validator';
import type { FastifyReply } from 'fastify';
import type { Page, TournamentStanding } from '#contract';
import type { Projected } from '#event-store';
import {
  IsCursor,
  IsPlayer,
  IsZone,
  momentText,
  NUMBER_CURSOR,
  Route,
  sendList,
  sendTablePage,
  TableQuery,
  toPage,
  wantsHtml,
} from '#http';
import { PlayerDirectory, References } from '#players';
import { type Standing, standingsOf } from '../domain/standings.js';
import type { Tournament } from '../domain/tournament.js';
import { IsAsOf, IsPosition } from '../http/moment.dto.js';
import { STANDINGS_CSV, standingsText } from '../http/standings-formats.js';
import { standingsPage } from '../http/standings-page.js';
import { TournamentRead } from '../http/tournament-route.js';
import { TournamentViews } from '../tournament-views.js';
import { TournamentRepository } from '../tournament.repository.js';
import { GetTournament } from './get-tournament.js';

class StandingListQuery extends TableQuery {
  @IsOptional() @IsPlayer('Only this player’s (id or name), if they have entered.') player?: string;
  @IsAsOf() asOf?: string;
  @IsPosition() position?: number;
  @IsZone() tz?: string;
  @IsCursor(NUMBER_CURSOR) cursor?: string;
}

export class ListStandings extends Query<Projected<Page<TournamentStanding>>> {
  constructor(
    readonly tournamentId: string,
    readonly filter: Readonly<StandingListQuery>,
  ) {
    super();
  }
}

@QueryHandler(ListStandings)
export class ListStandingsHandler implements IQueryHandler<ListStandings> {
  /** A state never changes, so its table is counted once, however many ask. */
  private readonly counted = new WeakMap<Tournament, Standing[]>();

  constructor(
    private readonly tournaments: TournamentRepository,
    private readonly views: TournamentViews,
    private readonly players: PlayerDirectory,
  ) {}

  async execute({
    tournamentId,
    filter: { player, cursor = '0', limit, asOf, position },
  }: ListStandings): Promise<Projected<Page<TournamentStanding>>> {
    const tournament = await this.tournaments.at(tournamentId, { asOf, position });
    const playerId = player && (await this.players.require(player)).id;
    if (!tournament) return { value: { items: [], next: null }, eventsBehind: 0 };
    const standings = this.counted.get(tournament) ?? standingsOf(tournament);
    this.counted.set(tournament, standings);

    const wanted = standings
      .slice(Number(cursor))
      .filter((standing) => !playerId || standing.playerId === playerId);
    const { items, next } = toPage(wanted, limit, () => String(Number(cursor) + limit));
    return { value: { items: await this.views.ofStandings(items), next }, eventsBehind: 0 };
  }
}

@Controller()
export class ListStandingsRoute extends Route {
  @Inject() private readonly references!: References;

  @Get('v1/tournaments/:tournamentId/standings')
  @TournamentRead('Read a tournament’s standings', {
    reply: {
      description: 'Best first.',
      schema: 'TournamentStandingPage',
      text: standingsText,
      hasCsv: true,
      hasHtml: true,
    },
    problems: ['player-not-found'],
    projected: true,
  })
  async listStandings(
    @Param('tournamentId') id: string,
    @QueryString() filter: StandingListQuery,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    if (wantsHtml(reply.request)) {
      const tournament = await this.queries.execute(new GetTournament(id));
      const read = await this.queries.execute(new ListStandings(id, filter));
      sendTablePage(reply, standingsPage(tournament, momentText(filter)), read);
      return;
    }
    return sendList(reply, filter, this.references.inCsv(STANDINGS_CSV), (part) =>
      this.queries.execute(new ListStandings(id, Object.assign({}, filter, part))),
    );
  }
}
