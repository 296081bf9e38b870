import { applyDecorators, Controller, Get, Param, Query, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { Revocations } from '#access';
import type { ErrorCode } from '#contract';
import { GAME_ID } from '#games';
import {
  type AccessLevel,
  CurrentCaller,
  Endpoint,
  EventStreams,
  LAST_EVENT_ID,
  resumesAfter,
  type StreamPlace,
  StreamQuery,
} from '#http';
import { type Caller, type PlayerPrincipal, requireUnsuspended } from '#principal';
import { type StartingPoint, StartingPoints } from './starting-points.js';
import { Streamer } from './streamer.js';

function Stream(
  summary: string,
  description: string,
  access: AccessLevel,
  problems: ErrorCode[] = [],
): MethodDecorator {
  return applyDecorators(
    LAST_EVENT_ID,
    Endpoint({
      summary,
      description,
      access,
      tag: 'Streams',
      reply: {
        description: 'Server-sent events, each with this as its data.',
        schema: 'GameUpdate',
        isStream: true,
      },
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
  @Stream(
    'Follow a game',
    'An `id` is the game’s version, and `after=0` is the very start. It stays open after the game ends, since a rematch or a void may follow.',
    'reader',
    ['game-not-found'],
  )
  watchGame(
    @Param('id') gameId: string,
    @Query() query: StreamQuery,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    return this.serve(reply, query, (place, after) => this.starts.ofGame(place, gameId, after));
  }

  @Get('me/stream')
  @Stream(
    'Follow the caller’s unfinished games and invitations',
    'Of the opening snapshots, only the last has an `id`, and events that a snapshot already includes may follow it. Of a recorded game, it sends only the result.',
    'player',
  )
  watchMyGames(
    @CurrentCaller() { by: { playerId } }: Caller<PlayerPrincipal>,
    @Query() query: StreamQuery,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    return this.serve(reply, query, (place, after) => this.starts.ofPlayer(place, playerId, after));
  }

  @Get('stream')
  @Stream(
    'Follow games as they are created, started, ended and voided',
    'It sends `GameCreated`, `PlayerJoined`, `GameWon`, `GameDrawn`, `GameCancelled`, `GameVoided` and `GameUnvoided`. It has nothing of an unlisted game before that begins, and of a recorded game only the result.',
    'reader',
  )
  watchLobby(@Query() query: StreamQuery, @Res() reply: FastifyReply): Promise<void> {
    return this.serve(reply, query, (place, after) => this.starts.ofLobby(place, after));
  }

  private async serve(
    reply: FastifyReply,
    query: StreamQuery,
    startAfter: (place: StreamPlace, after?: number) => Promise<StartingPoint>,
  ): Promise<void> {
    const { principal } = reply.request;
    const after = resumesAfter(reply.request, query);
    const place = this.streams.admit(reply);
    const start = await startAfter(place, after);
    if (principal) requireUnsuspended(principal);

    const stream = place.open();
    this.revocations.guard(reply, () => stream.end());
    await this.streamer.serve(start, stream, place);
  }
}
