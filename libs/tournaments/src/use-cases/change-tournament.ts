import { Body, Controller, Patch } from '@nestjs/common';
import { CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import type { TournamentTerms, Tournament as TournamentView } from '#contract';
import { streamOf, textRow } from '#event-store';
import { PairedGames } from '#games';
import { Director } from '../director.js';
import type { TournamentEvent } from '../domain/events.js';
import { changeSettings } from '../domain/settings.js';
import type { Tournament } from '../domain/tournament.js';
import { TournamentChangesBody } from '../http/settings.dto.js';
import { CallerOnTournament, TournamentCommand, TournamentRoute } from '../http/tournament-route.js';
import { TournamentViews } from '../tournament-views.js';
import { TOURNAMENT } from '../tournament.aggregate.js';
import { OnTournament, TournamentRepository, type TournamentCaller } from '../tournament.repository.js';

const RENAMED: TournamentEvent = { type: 'TournamentRenamed', data: {} };

export class ChangeTournament extends OnTournament {
  constructor(
    caller: TournamentCaller,
    readonly changes: Partial<TournamentTerms>,
    readonly name?: string,
  ) {
    super(caller);
  }
}

@CommandHandler(ChangeTournament)
export class ChangeTournamentHandler implements ICommandHandler<ChangeTournament> {
  constructor(
    private readonly tournaments: TournamentRepository,
    private readonly views: TournamentViews,
    private readonly games: PairedGames,
    private readonly director: Director,
  ) {}

  async execute({ caller, changes, name }: ChangeTournament): Promise<Tournament> {
    const old = await this.views.of(await this.tournaments.require(caller.tournamentId));
    // The name stays the text of the first event.
    const rows =
      name && name !== old.name ? [textRow({ stream: streamOf(TOURNAMENT, old.id), version: 1 }, name)] : [];

    await this.tournaments.act(caller, { command: 'ChangeTournament', ...changes }, (tournament) => ({
      events: [...changeSettings(tournament, this.allowed(tournament, changes)), ...rows.map(() => RENAMED)],
      rows,
    }));
    return this.director.advance(old.id);
  }

  /** By the club's limits on boards. */
  private allowed(
    { terms, status }: Tournament,
    changes: Partial<TournamentTerms>,
  ): Partial<TournamentTerms> {
    if (status !== 'open') return changes;
    const {
      columns = terms.columns,
      rows = terms.rows,
      connect = terms.connect,
      rated = terms.rated,
    } = changes;
    return { ...changes, rated: this.games.allow({ columns, rows, connect, rated }).rated };
  }
}

@Controller()
export class ChangeTournamentRoute extends TournamentRoute {
  @Patch('v1/admin/tournaments/:tournamentId')
  @TournamentCommand('Change a tournament’s name or settings', [
    'tournament-started',
    'tournament-full',
    'invalid-board',
  ])
  changeTournament(
    @CallerOnTournament() caller: TournamentCaller,
    @Body() { name, clock, ...changes }: TournamentChangesBody,
  ): Promise<TournamentView> {
    return this.send(new ChangeTournament(caller, { ...changes, clock: clock && clock.control() }, name));
  }
}
