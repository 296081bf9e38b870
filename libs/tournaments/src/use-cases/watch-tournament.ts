import { Controller, Get, Param, Query as QueryString, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { Revocations } from '#access';
import { EventStreams, LAST_EVENT_ID, resumesAfter, StreamQuery } from '#http';
import { requireUnsuspended } from '#principal';
import { TournamentRead } from '../http/tournament-route.js';
import { TournamentStreams } from '../tournament-streams.js';
import { TournamentRepository } from '../tournament.repository.js';

@Controller()
export class WatchTournamentRoute {
  constructor(
    private readonly tournaments: TournamentRepository,
    private readonly streams: EventStreams,
    private readonly readers: TournamentStreams,
    private readonly revocations: Revocations,
  ) {}

  @Get('v1/tournaments/:tournamentId/stream')
  @LAST_EVENT_ID
  @TournamentRead('Follow a tournament', {
    reply: {
      description: 'Server-sent events: the tournament as it stands, and again after any change.',
      schema: 'TournamentUpdate',
      isStream: true,
    },
    problems: ['suspended'],
  })
  async watchTournament(
    @Param('tournamentId') typed: string,
    @QueryString() query: StreamQuery,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    const [after = 0, { principal }] = [resumesAfter(reply.request, query), reply.request];
    const place = this.streams.admit(reply);
    const { id } = await place.inTurn(() => this.tournaments.require(typed));
    if (principal) requireUnsuspended(principal);

    const stream = place.open();
    this.revocations.guard(reply, () => stream.end());
    this.readers.add(id, stream, after);
  }
}
