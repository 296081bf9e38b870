import { Controller, Delete, Param } from '@nestjs/common';
import { CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { ApiParam } from '@nestjs/swagger';
import { Route } from '#http';
import { PlayerDirectory } from '#players';
import { actorOf } from '#principal';
import { Director } from '../director.js';
import { withdraw } from '../domain/entries.js';
import { seats, type Tournament } from '../domain/tournament.js';
import { CallerOnTournament, TournamentCommand } from '../http/tournament-route.js';
import { OnTournament, TournamentRepository, type TournamentCaller } from '../tournament.repository.js';

const WITHDRAWN = {
  status: 204,
  reply: { description: 'They forfeit what is left of their pairing, and play no more.' },
};

export class Withdraw extends OnTournament {
  constructor(
    caller: TournamentCaller,
    readonly idOrName: string,
  ) {
    super(caller);
  }
}

@CommandHandler(Withdraw)
export class WithdrawHandler implements ICommandHandler<Withdraw> {
  constructor(
    private readonly tournaments: TournamentRepository,
    private readonly players: PlayerDirectory,
    private readonly director: Director,
  ) {}

  async execute({ caller, idOrName }: Withdraw): Promise<Tournament> {
    const { id: playerId } = await this.players.require(idOrName);
    const { id } = await this.tournaments.act(caller, { command: 'Withdraw', playerId }, (tournament) =>
      withdraw(tournament, caller.by, playerId),
    );
    return this.director.keepGames(id, seats(playerId));
  }
}

@Controller()
export class WithdrawRoute extends Route {
  @Delete('v1/tournaments/:tournamentId/entry')
  @TournamentCommand('Withdraw from a tournament', [], { access: 'player', ...WITHDRAWN })
  async withdrawMe(@CallerOnTournament() caller: TournamentCaller): Promise<void> {
    await this.commands.execute(new Withdraw(caller, actorOf(caller.by)));
  }

  @Delete('v1/admin/tournaments/:tournamentId/entries/:player')
  @ApiParam({ name: 'player', description: 'An id or a name.' })
  @TournamentCommand('Withdraw a player', ['player-not-found'], WITHDRAWN)
  async withdrawPlayer(
    @CallerOnTournament() caller: TournamentCaller,
    @Param('player') player: string,
  ): Promise<void> {
    await this.commands.execute(new Withdraw(caller, player));
  }
}
