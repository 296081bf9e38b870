import { Body, Controller, Post } from '@nestjs/common';
import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { v7 as uuidv7 } from 'uuid';
import type { Tournament as TournamentView } from '#contract';
import { PairedGames } from '#games';
import { CurrentCaller, Endpoint } from '#http';
import type { Caller } from '#principal';
import { create } from '../domain/settings.js';
import type { Tournament } from '../domain/tournament.js';
import { TournamentBody } from '../http/settings.dto.js';
import { TournamentRoute } from '../http/tournament-route.js';
import { TournamentRepository } from '../tournament.repository.js';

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
    const { breakSeconds, countResults, openings } = request;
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
      {
        command: 'CreateTournament',
        ...terms,
        ...(breakSeconds > 0 && { breakSeconds }),
        ...(countResults && { countResults }),
        ...(openings !== 'none' && { openings }),
      },
      () =>
        create(id, {
          ...terms,
          breakSeconds,
          countResults,
          openings,
          rated: this.games.allow(ofGames).rated,
        }),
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
