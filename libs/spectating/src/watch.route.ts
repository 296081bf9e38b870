import { applyDecorators, Controller, Get, Param, Query, Res } from '@nestjs/common';
import { ApiHeader, ApiProperty } from '@nestjs/swagger';
import { IsInt, IsOptional, Min } from 'class-validator';
import type { FastifyReply } from 'fastify';
import { Revocations } from '#access';
import type { ErrorCode } from '#contract';
import { GAME_ID } from '#games';
import {
  type AccessLevel,
  Caller,
  Endpoint,
  EventStreams,
  FormatQuery,
  InvalidRequest,
  NUMBER_CURSOR,
} from '#http';
import { type Origin, type PlayerPrincipal, requireUnsuspended } from '#principal';
import { type StartingPoint, StartingPoints } from './starting-points.js';
import { Streamer } from './streamer.js';

class StreamQuery extends FormatQuery {
  @ApiProperty({ description: 'Resumes after the message with this id.' })
  @IsOptional()
  @IsInt()
  @Min(0)
  after?: number;
}

function Stream(summary: string, access: AccessLevel, problems: ErrorCode[] = []): MethodDecorator {
  const description = 'Server-sent events, each with this as its data.';
  return applyDecorators(
    ApiHeader({ name: 'Last-Event-ID', description: 'The same as `after`, and goes before it.' }),
    Endpoint({
      summary,
      access,
      tag: 'Streams',
      reply: { description, schema: 'GameUpdate', isStream: true },
      problems: ['suspended', ...problems],
    }),
  );
}

@Controller('v1')
export class WatchRoute {
  constructor(
    private readonly starts: StartingPoints,
    private readonly streams: EventStreams,
    private readonly streamer: Streamer,
    private readonly revocations: Revocations,
  ) {}

  @Get('games/:id/stream')
  @GAME_ID
  @Stream('Follow a game', 'reader', ['game-not-found'])
  watchGame(
    @Param('id') gameId: string,
    @Query() query: StreamQuery,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    return this.serve(reply, query, (after) => this.starts.ofGame(gameId, after));
  }

  @Get('me/stream')
  @Stream('Follow the caller’s unfinished games and invitations', 'player')
  watchMyGames(
    @Caller() { by: { playerId } }: Origin<PlayerPrincipal>,
    @Query() query: StreamQuery,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    return this.serve(reply, query, (after) => this.starts.ofPlayer(playerId, after));
  }

  @Get('stream')
  @Stream('Follow games as they are created, started, ended and voided', 'reader')
  watchLobby(@Query() query: StreamQuery, @Res() reply: FastifyReply): Promise<void> {
    return this.serve(reply, query, (after) => this.starts.ofLobby(after));
  }

  private async serve(
    reply: FastifyReply,
    query: StreamQuery,
    startAfter: (after?: number) => Promise<StartingPoint>,
  ): Promise<void> {
    const { principal, headers } = reply.request;
    // A browser that reconnects sends its first URL again, so the header is the later word.
    const lastId = String(headers['last-event-id'] ?? '').trim();
    if (lastId && !NUMBER_CURSOR.test(lastId))
      throw InvalidRequest.of('Last-Event-ID', 'must be an id from this stream');

    const start = await startAfter(lastId ? Number(lastId) : query.after);
    if (principal) requireUnsuspended(principal);

    const stream = this.streams.open(reply);
    this.revocations.guard(reply, () => stream.end());
    await this.streamer.serve(start, stream);
  }
}
