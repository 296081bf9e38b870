import { Body, Controller, Param, Post } from '@nestjs/common';
import { CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { ApiParam, ApiProperty, ApiSchema } from '@nestjs/swagger';
import { IsBoolean } from 'class-validator';
import type { Pairing as PairingView } from '#contract';
import { IsList } from '#http';
import { Director } from '../director.js';
import { setResult } from '../domain/scoring.js';
import { findPairing, type Pairing, type Result, type Tournament } from '../domain/tournament.js';
import { CallerOnTournament, TournamentCommand, TournamentRoute } from '../http/tournament-route.js';
import { OnTournament, TournamentRepository, type TournamentCaller } from '../tournament.repository.js';

@ApiSchema({ name: 'ResultRequest' })
class ResultBody {
  @IsList({
    description: 'The points of the pairing’s first player and of its second, over all of its games.',
    items: { type: 'number' },
    least: 2,
    most: 2,
    noun: 'numbers, like [1, 0] or [0.5, 0.5]',
    fits: Number.isFinite,
    normalise: (text) => (/^\s*\d+(\.\d+)?\s*$/.test(text) ? Number(text) : text),
  })
  score!: [number, number];

  @ApiProperty({ description: 'Whoever has 0 stayed away.' })
  @IsBoolean()
  forfeit = false;
}

export class SetResult extends OnTournament {
  constructor(
    caller: TournamentCaller,
    readonly pairing: number,
    readonly result: Result,
  ) {
    super(caller);
  }
}

@CommandHandler(SetResult)
export class SetResultHandler implements ICommandHandler<SetResult> {
  constructor(
    private readonly tournaments: TournamentRepository,
    private readonly director: Director,
  ) {}

  async execute({ caller, pairing, result }: SetResult): Promise<Tournament> {
    const request = {
      command: 'SetResult',
      pairing,
      score: result.score.map(String),
      forfeit: result.forfeit,
    };
    const changed = await this.tournaments.act(caller, request, (tournament) =>
      setResult(tournament, pairing, result),
    );
    await this.director.direct(changed.id, pairing);
    return changed;
  }
}

@Controller()
export class SetResultRoute extends TournamentRoute {
  @Post('v1/admin/tournaments/:tournamentId/pairings/:pairing/result')
  @ApiParam({ name: 'pairing', description: 'The id of the pairing.' })
  @TournamentCommand('Set or correct the result of a pairing', ['not-found'], {
    reply: { description: 'The pairing. A game that it was playing is cancelled.', schema: 'Pairing' },
  })
  async setResult(
    @CallerOnTournament() caller: TournamentCaller,
    @Param('pairing') typed: string,
    @Body() { score, forfeit }: ResultBody,
  ): Promise<PairingView> {
    const id = /^\d{1,9}$/.test(typed.trim()) ? Number(typed) : 0;
    const tournament = await this.commands.execute(new SetResult(caller, id, { score, forfeit }));
    return (
      await this.views.ofPairings(tournament, [findPairing(tournament, id) as Pairing])
    )[0] as PairingView;
  }
}
