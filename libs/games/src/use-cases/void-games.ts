import { Body, Controller, Param, Post } from '@nestjs/common';
import { Command, CommandBus, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { ApiParam, ApiProperty, ApiSchema } from '@nestjs/swagger';
import { IsBoolean, IsIn, IsOptional } from 'class-validator';
import pLimit from 'p-limit';
import { v7 as uuidv7 } from 'uuid';
import { pagesOf, VOID_REASONS, type VoidedGames, type VoidReason } from '#contract';
import { KeyedQueue, keyHashOf, LogReader, Projections, readInTurn } from '#event-store';
import { CurrentCaller, Endpoint, InvalidRequest, IsNote, IsPlayer, IsTime, IsZone, Route } from '#http';
import { PlayerDirectory, PlayerRepository, readPlayerId } from '#players';
import type { Caller } from '#principal';
import { type GameFilter, GameSearch } from '../projection/game-search.js';
import { VoidGame } from './void-game.js';

const MAX_GAMES = 50_000;
const AT_ONCE = 8;

interface Found {
  readonly id: string;
  readonly voided: boolean;
}

@ApiSchema({ name: 'VoidGamesRequest' })
class VoidGamesBody {
  @ApiProperty({ description: 'Players see it.' })
  @IsIn(VOID_REASONS)
  reason!: VoidReason;

  @IsNote() note?: string;
  @IsOptional() @IsPlayer('Only their games with this player (id or name).') opponent?: string;
  @IsOptional() @IsTime('Only games that finished at or after this time.') from?: string;
  @IsOptional() @IsTime('Only games that finished before this time.') to?: string;
  @IsZone() tz?: string;

  @ApiProperty({ description: 'Lists the games, and voids none.' })
  @IsBoolean()
  dryRun = false;
}

export class VoidGames extends Command<VoidedGames> {
  constructor(
    readonly caller: Caller,
    readonly playerId: string,
    readonly request: VoidGamesBody,
  ) {
    super();
  }
}

/** Each game is voided by itself, so a request that is cut short is finished by sending it again. */
@CommandHandler(VoidGames)
export class VoidGamesHandler implements ICommandHandler<VoidGames> {
  private readonly byPlayer = new KeyedQueue();

  constructor(
    private readonly commands: CommandBus,
    private readonly search: GameSearch,
    private readonly projections: Projections,
    private readonly log: LogReader,
    private readonly directory: PlayerDirectory,
    private readonly players: PlayerRepository,
  ) {}

  async execute({ caller, playerId: given, request }: VoidGames): Promise<VoidedGames> {
    const { reason, note, opponent, from, to, dryRun } = request;
    const playerId = (await this.directory.require(readPlayerId(given))).id;
    const opponentId = opponent && (await this.directory.require(opponent)).id;
    const filter = { playerId, opponentId, finishedFrom: from, finishedTo: to };
    if (dryRun) return { games: (await this.find(filter)).flatMap(({ id, voided }) => (voided ? [] : id)) };

    return this.byPlayer.run(playerId, async () => {
      // Its receipt keeps the key, and the time after which no game is meant.
      await this.players.execute(
        playerId,
        caller,
        { command: 'VoidGames', reason, opponentId, from, to },
        () => [],
      );
      const keyHash = keyHashOf(caller);
      const first = keyHash ? await this.log.findKey(keyHash) : undefined;
      const end = first ? new Date(first.at.getTime() + 1).toISOString() : undefined;
      const found = await this.find({ ...filter, finishedTo: [to, end].sort()[0] });
      // The copies of a note are erased by their request's id, so every attempt writes under the first one's.
      const requestId = first?.requestId ?? caller.requestId;
      return { games: await this.voidEach(found, reason, { ...caller, requestId, text: note }) };
    });
  }

  private async find(filter: Omit<GameFilter, 'limit'>): Promise<Found[]> {
    await this.projections.requireFresh('games', 'some games could be missed');

    const games: Found[] = [];
    const pages = pagesOf((cursor) =>
      readInTurn(() => this.search.page({ ...filter, status: 'finished', cursor, limit: 200 })),
    );
    for await (const { items } of pages) {
      if (games.push(...items.map(({ id, voided }) => ({ id, voided }))) > MAX_GAMES)
        throw InvalidRequest.of('from', `and to must leave at most ${MAX_GAMES.toLocaleString('en')} games`);
    }
    return games;
  }

  /** Newest first, which leaves the rankings the fewest games to rate again. */
  private async voidEach(games: Found[], reason: VoidReason, caller: Caller): Promise<string[]> {
    const limit = pLimit(AT_ONCE);
    const voided = limit.map(games, async ({ id: gameId, voided: isVoided }) => {
      const idempotencyKey = caller.idempotencyKey && `VoidGames ${gameId} ${caller.idempotencyKey}`;
      // A receipt is named for its request, and this one has used its own.
      const requestId = isVoided ? uuidv7() : caller.requestId;
      const { events } = await this.commands.execute(
        new VoidGame({ ...caller, requestId, idempotencyKey, gameId }, reason),
      );
      return events.length > 0 ? gameId : [];
    });
    return (await voided.finally(() => limit.clearQueue())).flat();
  }
}

@Controller()
export class VoidGamesRoute extends Route {
  @Post('v1/admin/players/:playerId/void-games')
  @ApiParam({ name: 'playerId', description: 'An id. A name will not do, as it can change hands.' })
  @Endpoint({
    summary: 'Void a player’s or a pair’s finished games',
    access: 'organiser',
    reply: { description: 'The games that it voided, or would, newest first.', schema: 'VoidedGames' },
    problems: ['player-not-found', 'too-large', 'idempotency-key-reused'],
  })
  voidGames(
    @CurrentCaller() caller: Caller,
    @Param('playerId') playerId: string,
    @Body() body: VoidGamesBody,
  ): Promise<VoidedGames> {
    return this.commands.execute(new VoidGames(caller, playerId, body));
  }
}
