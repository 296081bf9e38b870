import { applyDecorators, Controller, Get, Param, Query, Res } from '@nestjs/common';
import { ApiHeader, ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { bearerToken } from '#access';
import type { ErrorCode } from '#contract';
import { type AccessLevel, Caller, Endpoint, EventStreams, InvalidRequest, NUMBER_CURSOR } from '#http';
import { type Origin, type PlayerPrincipal, requireUnsuspended } from '#principal';
import { type Feed, Feeds } from '../streams/feeds.js';
import { Revocations } from '../streams/revocations.js';
import { Streamer } from '../streams/streamer.js';
import { GAME_ID, StreamQuery } from './request.dto.js';

function Stream(summary: string, access: AccessLevel, problems: ErrorCode[] = []): MethodDecorator {
  const description = 'Server-sent events, each with this as its data.';
  return applyDecorators(
    ApiHeader({ name: 'Last-Event-ID', description: 'The same as `after`, and goes before it.' }),
    Endpoint({
      summary,
      access,
      reply: { description, schema: 'GameUpdate', isStream: true },
      problems: ['suspended', ...problems],
    }),
  );
}

@ApiTags('Streams')
@Controller('v1')
export class GameStreamsController {
  constructor(
    private readonly feeds: Feeds,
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
    return this.serve(reply, query, (after) => this.feeds.ofGame(gameId, after));
  }

  @Get('me/stream')
  @Stream('Follow the caller’s unfinished games and invitations', 'player')
  watchMyGames(
    @Caller() { by: { playerId } }: Origin<PlayerPrincipal>,
    @Query() query: StreamQuery,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    return this.serve(reply, query, (after) => this.feeds.ofPlayer(playerId, after));
  }

  @Get('stream')
  @Stream('Follow games as they are created, started and ended', 'reader')
  watchLobby(@Query() query: StreamQuery, @Res() reply: FastifyReply): Promise<void> {
    return this.serve(reply, query, (after) => this.feeds.ofLobby(after));
  }

  private async serve(
    reply: FastifyReply,
    query: StreamQuery,
    feedAfter: (after?: number) => Promise<Feed>,
  ): Promise<void> {
    const { principal, headers } = reply.request;
    // A browser that reconnects sends its first URL again, so the header is the later word.
    const lastId = String(headers['last-event-id'] ?? '').trim();
    if (lastId && !NUMBER_CURSOR.test(lastId))
      throw InvalidRequest.of('Last-Event-ID', 'must be an id from this stream');

    const feed = await feedAfter(lastId ? Number(lastId) : query.after);
    if (principal) requireUnsuspended(principal);

    const stream = this.streams.open(reply);
    if (principal?.kind === 'player')
      this.revocations.guard(stream, principal.playerId, bearerToken(headers.authorization) ?? '');
    await this.streamer.serve(feed, stream);
  }
}
