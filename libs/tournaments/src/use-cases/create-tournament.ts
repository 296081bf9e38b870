import { Body, Controller, Post } from '@nestjs/common';
import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { ApiProperty, ApiSchema } from '@nestjs/swagger';
import { IsIn, IsInt, IsOptional, Max, Min } from 'class-validator';
import { v7 as uuidv7 } from 'uuid';
import {
  MAX_SWISS_ROUNDS,
  TOURNAMENT_FORMATS,
  type TournamentFormat,
  type TournamentTerms,
  type Tournament as TournamentView,
} from '#contract';
import { PairedGames, TermsBody } from '#games';
import { CurrentCaller, Endpoint, IsTitle } from '#http';
import type { Caller } from '#principal';
import { create } from '../domain/rounds.js';
import type { Tournament } from '../domain/tournament.js';
import { TournamentRoute } from '../http/tournament-route.js';
import { TournamentRepository } from '../tournament.repository.js';

@ApiSchema({ name: 'TournamentRequest' })
class TournamentBody extends TermsBody {
  @IsTitle('Spring Open') name!: string;
  @IsIn(TOURNAMENT_FORMATS) format!: TournamentFormat;

  @ApiProperty({
    description: 'Only for a Swiss. By default as many as a knockout of its players would have.',
  })
  @IsOptional()
  @IsInt()
  @Min(1)
  @Max(MAX_SWISS_ROUNDS)
  rounds?: number;

  @ApiProperty({ description: 'With 2, each player begins one.' })
  @IsInt()
  @Min(1)
  @Max(2)
  gamesPerPairing = 1;

  @ApiProperty({ description: 'With `organiser`, players cannot enter by themselves.' })
  @IsIn(['open', 'organiser'])
  entry: TournamentTerms['entry'] = 'open';

  @ApiProperty({ description: 'At `board`, no games are made, and the organiser sets each result.' })
  @IsIn(['online', 'board'])
  venue: TournamentTerms['venue'] = 'online';

  @ApiProperty({ description: 'With `manual`, the organiser asks for each round after the first.' })
  @IsIn(['auto', 'manual'])
  advance: TournamentTerms['advance'] = 'auto';

  @ApiProperty({ description: 'A player who drops no first disc within this time forfeits the game.' })
  @IsInt()
  @Min(1)
  @Max(30 * 86_400)
  showUpSeconds = 300;
}

export class CreateTournament extends Command<Tournament> {
  constructor(
    readonly caller: Caller,
    readonly request: TournamentBody,
  ) {
    super();
  }
}

@CommandHandler(CreateTournament)
export class CreateTournamentHandler implements ICommandHandler<CreateTournament> {
  constructor(
    private readonly tournaments: TournamentRepository,
    private readonly games: PairedGames,
  ) {}

  async execute({ caller, request }: CreateTournament): Promise<Tournament> {
    const { name, format, rounds = null, gamesPerPairing, entry, venue, advance, showUpSeconds } = request;
    const [id, ofGames] = [uuidv7(), request.terms()];
    const terms = {
      format,
      rounds,
      gamesPerPairing,
      ...ofGames,
      clock: ofGames.clock ?? null,
      entry,
      venue,
      advance,
      showUpSeconds,
    };

    const { state } = await this.tournaments.create(
      id,
      { ...caller, text: name },
      { command: 'CreateTournament', ...terms },
      () => create(id, { ...terms, rated: this.games.allow(ofGames).rated }),
    );
    return state;
  }
}

@Controller()
export class CreateTournamentRoute extends TournamentRoute {
  @Post('v1/admin/tournaments')
  @Endpoint({
    summary: 'Create a tournament',
    access: 'organiser',
    tag: 'Tournaments',
    status: 201,
    reply: { description: 'The tournament, open for entries.', schema: 'Tournament' },
    problems: ['invalid-board', 'too-large', 'idempotency-key-reused'],
  })
  createTournament(@CurrentCaller() caller: Caller, @Body() body: TournamentBody): Promise<TournamentView> {
    return this.send(new CreateTournament(caller, body));
  }
}
