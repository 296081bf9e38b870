import { Body, Controller, Inject, Post } from '@nestjs/common';
import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { ApiProperty, ApiSchema } from '@nestjs/swagger';
import { IsBoolean, IsIn, IsInt, IsOptional, Min } from 'class-validator';
import { v7 as uuidv7 } from 'uuid';
import { type ChangedGame, RECORDED_WINNERS, type RecordedWinner } from '#contract';
import { appendAfter, retryOnConflict, streamOf, textRow } from '#event-store';
import { Endpoint, IsPlayer, IsTime, IsZone } from '#http';
import { PlayerDirectory, registrationOf } from '#players';
import { type Color, COLORS } from '#rules';
import { type Changes, correctedRecord, voidAsCorrected } from '../domain/correct-game.js';
import { recordGame } from '../domain/record-game.js';
import { GAME_SETTINGS, type GameSettings } from '../game-settings.js';
import { playersOf } from '../game-view.js';
import { found, GAME, readGameId } from '../game.aggregate.js';
import { type GameCaller, type GameChange, GameRepository } from '../game.repository.js';
import { CallerOnGame, GAME_ID, GameRoute } from '../http/game-route.js';
import { gameText } from '../http/game-text.js';
import { IsMoves, RECORD_PROBLEMS } from '../http/record.dto.js';
import { NotedGameCommandBody } from '../http/request.dto.js';
import { botsIn, requirePlayers } from '../recorder.js';

/** The fields of a recording, with no defaults: what is left out stays as it was. */
@ApiSchema({ name: 'CorrectionRequest' })
class CorrectionBody extends NotedGameCommandBody {
  @IsOptional() @IsPlayer('The id or name of the player who began.') first?: string;
  @IsOptional() @IsPlayer('The id or name of the other.') second?: string;
  @IsOptional() @IsMoves('An empty list drops them, and keeps the result.') moves?: number[];
  @IsOptional() @IsTime('When it was played.') playedAt?: string;
  @IsZone() tz?: string;

  @ApiProperty({ description: 'How many of the moves were given.' })
  @IsOptional()
  @IsInt()
  @Min(0)
  openingDiscs?: number;

  @ApiProperty({ description: 'If the moves end the game, it must agree with them.' })
  @IsOptional()
  @IsIn(RECORDED_WINNERS)
  winner?: RecordedWinner;

  @ApiProperty({ description: 'The colour of the first player.' })
  @IsOptional()
  @IsIn(COLORS)
  color?: Color;

  @ApiProperty({ description: 'The width of the board.' }) @IsOptional() @IsInt() columns?: number;
  @ApiProperty({ description: 'Its height.' }) @IsOptional() @IsInt() rows?: number;
  @ApiProperty({ description: 'The line that wins.' }) @IsOptional() @IsInt() connect?: number;

  @ApiProperty({ description: 'Whether the result counts in the rankings.' })
  @IsOptional()
  @IsBoolean()
  rated?: boolean;

  changes(): Changes {
    const { first, second, moves, openingDiscs, playedAt, winner, color, columns, rows, connect, rated } =
      this;
    return { first, second, moves, openingDiscs, playedAt, winner, color, columns, rows, connect, rated };
  }
}

export class CorrectGame extends Command<GameChange> {
  constructor(
    readonly caller: GameCaller,
    /** With the players' ids or names. */
    readonly changes: Changes,
  ) {
    super();
  }
}

/** One append records the new game and voids the old, so that neither is stored without the other. */
@CommandHandler(CorrectGame)
export class CorrectGameHandler implements ICommandHandler<CorrectGame> {
  constructor(
    private readonly games: GameRepository,
    private readonly players: PlayerDirectory,
    @Inject(GAME_SETTINGS) private readonly settings: GameSettings,
  ) {}

  execute(command: CorrectGame): Promise<GameChange> {
    return retryOnConflict(() => this.attempt(command));
  }

  private async attempt({
    caller: { text: note, ...caller },
    changes: given,
  }: CorrectGame): Promise<GameChange> {
    const old = await this.games.load(readGameId(caller.gameId));
    const game = found(old.state);

    const named = await this.players.findAll([given.first ?? '', given.second ?? '']);
    const [first, second] = named.map(({ player }) => player?.id);
    const changes = { ...given, first, second };
    // Whoever was in the game may stay in it, though they have been suspended or erased since.
    const newcomers = [given.first, given.second].map((name, seat) =>
      name && !playersOf(game).includes(named[seat]?.player?.id ?? '') ? named[seat] : undefined,
    );

    const bots = [...(game.bots ?? []), ...botsIn(named)];
    const gameId = uuidv7();
    const requiredEvents = [first, second].flatMap((id) => (id ? registrationOf(id) : []));
    const request = {
      command: 'CorrectGame',
      stream: old.stream,
      expectedVersion: caller.expectedVersion,
      ...changes,
    };
    return this.games.create(gameId, { ...caller, requiredEvents }, request, (_, at) => {
      const record = correctedRecord(game, caller, gameId, changes, this.settings.ratedBoards);
      requirePlayers(newcomers);
      const events = recordGame({ ...record, bots }, at, this.settings.maxBoardSide);

      // On both games, so that erasing a player of either erases it.
      const noted = [
        { stream: streamOf(GAME, gameId), version: events.length },
        { stream: old.stream, version: old.version + 1 },
      ];
      return {
        events,
        otherStreams: [appendAfter(old, [voidAsCorrected(game, caller, gameId)])],
        rows: note ? noted.map((place) => textRow(place, note)) : [],
      };
    });
  }
}

@Controller()
export class CorrectGameRoute extends GameRoute {
  @Post('v1/admin/games/:id/correct')
  @GAME_ID
  @Endpoint({
    summary: 'Correct a recorded game',
    access: 'organiser',
    status: 201,
    reply: { description: 'The game that takes its place.', schema: 'ChangedGame', text: gameText },
    problems: [
      'game-not-found',
      'version-conflict',
      'game-not-recorded',
      'game-in-tournament',
      'game-corrected',
      'game-voided',
      ...RECORD_PROBLEMS,
    ],
  })
  correctGame(@CallerOnGame() caller: GameCaller, @Body() body: CorrectionBody): Promise<ChangedGame> {
    return this.send(new CorrectGame(body.on(caller), body.changes()));
  }
}
