import { Body, Controller, Inject, Post } from '@nestjs/common';
import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { ApiProperty, ApiSchema } from '@nestjs/swagger';
import { IsBoolean, IsIn, IsOptional } from 'class-validator';
import { v7 as uuidv7 } from 'uuid';
import { type ChangedGame, COMPUTER_LEVELS, type ComputerLevel } from '#contract';
import { CurrentCaller, InvalidRequest, IsPlayer, ValidatedOnce } from '#http';
import { type Account, PlayerDirectory, PlayerRepository, registrationOf, requireInvitable } from '#players';
import { actorOf, type Caller } from '#principal';
import { type Color, COLORS, opponentOf } from '#rules';
import { createGame } from '../domain/create-game.js';
import type { Terms } from '../domain/events.js';
import { requirePlayer } from '../domain/preconditions.js';
import { allowedTerms } from '../domain/rated-boards.js';
import { GameLimit } from '../game-limit.js';
import { GAME_SETTINGS, type GameSettings } from '../game-settings.js';
import { type GameChange, GameRepository } from '../game.repository.js';
import { GameRoute, PlayerCommand } from '../http/game-route.js';
import { TermsBody } from '../http/request.dto.js';

@ValidatedOnce
@ApiSchema({ name: 'CreateGameRequest' })
class CreateGameBody extends TermsBody {
  @ApiProperty({ description: 'The colour of the creator, who moves first unless the computer does.' })
  @IsIn(COLORS)
  color: Color = 'red';

  @IsOptional()
  @IsPlayer('Reserves the other seat for the player with this id or name. Not with `computer`.')
  opponent?: string;

  @ApiProperty({
    description:
      'The computer takes the other seat at once, as the player 00000000-0000-7000-8000-000000000000. The game is unrated. `perfect` needs 7x6x4.',
  })
  @IsOptional()
  @IsIn(COMPUTER_LEVELS)
  computer?: ComputerLevel;

  @ApiProperty({ description: 'The computer makes the first move.' })
  @IsBoolean()
  computerFirst = false;

  @ApiProperty({
    description:
      'Until it begins, it is in no list or stream but those of its creator and the `opponent`. Whoever has its id can read and join it. The admins’ log and webhooks have it, but a chat gets no link.',
  })
  @IsBoolean()
  unlisted = false;
}

export class CreateGame extends Command<GameChange> {
  constructor(
    readonly caller: Caller,
    readonly terms: Terms,
    readonly seats: Pick<CreateGameBody, 'color' | 'opponent' | 'computer' | 'computerFirst' | 'unlisted'>,
  ) {
    super();
  }
}

@CommandHandler(CreateGame)
export class CreateGameHandler implements ICommandHandler<CreateGame> {
  constructor(
    private readonly games: GameRepository,
    private readonly players: PlayerRepository,
    private readonly directory: PlayerDirectory,
    private readonly limit: GameLimit,
    @Inject(GAME_SETTINGS) private readonly settings: GameSettings,
  ) {}

  async execute({ caller, terms, seats }: CreateGame): Promise<GameChange> {
    const { color, opponent, computer, computerFirst, unlisted } = seats;
    if (computerFirst && !computer) throw InvalidRequest.of('computerFirst', 'needs a level in computer');
    if (computer && opponent)
      throw InvalidRequest.of('computer', 'takes the other seat, so leave out opponent');
    const invited = opponent === undefined ? undefined : await this.invitee(opponent, caller);
    const merged = await this.directory.refusalIfMerged(invited);
    const bots = await this.directory.botsAmong([actorOf(caller.by), invited?.id ?? null]);
    const first = computerFirst ? opponentOf(color) : undefined;
    // The id, and not the name, goes into the fingerprint: a name could be guessed from its hash.
    const setup = {
      color,
      invited: invited?.id ?? null,
      computer,
      first,
      ...terms,
      ...(unlisted && { unlisted }),
    };
    const gameId = uuidv7();
    const requiredEvents = invited && [registrationOf(invited.id)];

    return this.limit.seat(caller, (requireRoom) =>
      this.games.create(gameId, { ...caller, requiredEvents }, { command: 'CreateGame', ...setup }, () => {
        const playerId = requirePlayer(caller.by);
        if (merged) throw merged;
        if (invited) requireInvitable(invited.status);
        // Not in the fingerprint, so that a retry survives a change of the rated boards.
        const { rated } = allowedTerms(terms, this.settings.ratedBoards);
        const events = createGame({ gameId, playerId, ...setup, bots, rated }, this.settings.maxBoardSide);
        requireRoom();
        return events;
      }),
    );
  }

  /** In a retry, a name means whoever had it at the first attempt. */
  private async invitee(idOrName: string, caller: Caller): Promise<Account> {
    const first = await this.games.answerTo(caller);
    return this.players.whoWas(
      idOrName,
      first?.invited ? { at: first.createdAt, likely: first.invited } : undefined,
    );
  }
}

@Controller()
export class CreateGameRoute extends GameRoute {
  @Post('v1/games')
  @PlayerCommand(
    'Create a game',
    ['player-not-found', 'player-merged', 'own-game', 'invalid-board', 'too-many-games'],
    201,
  )
  createGame(@CurrentCaller() caller: Caller, @Body() body: CreateGameBody): Promise<ChangedGame> {
    return this.send(new CreateGame(caller, body.terms(), body));
  }
}
