import { Body, Controller, Param, Post } from '@nestjs/common';
import { CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { ApiExtraModels, ApiParam } from '@nestjs/swagger';
import { v7 as uuidv7 } from 'uuid';
import type { Pairing as PairingView } from '#contract';
import { type Request, retryOnConflict, streamOf, WrongExpectedVersion } from '#event-store';
import { CountedGames, PairedRecords } from '#games';
import { PlayerDirectory } from '#players';
import { Director } from '../director.js';
import { after } from '../domain/evolve.js';
import { boardGameOf, recordChanges, recordsAtStake } from '../domain/recorded-games.js';
import { LaterRoundsPlayed } from '../domain/refusals.js';
import { type GivenResult, setResult } from '../domain/set-result.js';
import { findPairing, type Pairing, type Tournament } from '../domain/tournament.js';
import { GameBody, ResultBody } from '../http/result.dto.js';
import { CallerOnTournament, TournamentCommand, TournamentRoute } from '../http/tournament-route.js';
import { TOURNAMENT } from '../tournament.aggregate.js';
import { OnTournament, TournamentRepository, type TournamentCaller } from '../tournament.repository.js';

export class SetResult extends OnTournament {
  constructor(
    caller: TournamentCaller,
    readonly pairing: number,
    readonly result: GivenResult,
    readonly recordAnyway = false,
  ) {
    super(caller);
  }
}

@CommandHandler(SetResult)
export class SetResultHandler implements ICommandHandler<SetResult> {
  constructor(
    private readonly tournaments: TournamentRepository,
    private readonly records: PairedRecords,
    private readonly counted: CountedGames,
    private readonly players: PlayerDirectory,
    private readonly director: Director,
  ) {}

  async execute(command: SetResult): Promise<Tournament> {
    const changed = await retryOnConflict(() => this.store(command));
    await this.director.direct(changed.id, ({ id }) => id === command.pairing);
    return changed;
  }

  /** The games that count for the ranking are recorded, corrected and voided in the same append. */
  private async store({ caller, pairing: id, result, recordAnyway }: SetResult): Promise<Tournament> {
    const seen = await this.tournaments.require(caller.tournamentId);
    const pairing = findPairing(seen, id);
    const bots = pairing && (await this.players.botsAmong([pairing.first, pairing.second]));
    const appendsFor = await this.records.prepare(seen.id, { ...seen.terms, bots }, recordsAtStake(seen, id));
    const requireNew =
      seen.terms.countResults && pairing?.second && !recordAnyway
        ? await this.counted.checkAgainstHand([pairing.first, pairing.second], seen.createdAt)
        : undefined;

    return this.tournaments.act(caller, requestOf(id, result), (tournament, at) => {
      const events = setResult(tournament, id, { ...result, isNoted: Boolean(caller.text) }, () => uuidv7());
      // It has been paired since, and who of its players is a bot is not known.
      if (!pairing) throw new WrongExpectedVersion(streamOf(TOURNAMENT, seen.id));
      for (const [place, game] of ('games' in result ? result.games : []).entries())
        this.records.check(
          tournament.terms,
          boardGameOf(findPairing(tournament, id) as Pairing, game, place),
        );
      const { records, voided } = recordChanges(tournament, after(tournament, events), id);
      for (const record of records) if (!record.corrects) requireNew?.(record);
      return { events, otherStreams: appendsFor(records, voided, at) };
    });
  }
}

/** Scores are texts, since a request's digest takes only integers. */
function requestOf(pairing: number, result: GivenResult): Request {
  const given =
    'games' in result
      ? { games: result.games.map(({ score, moves }) => ({ score: score.map(String), moves })) }
      : { score: result.score.map(String), forfeit: result.forfeit };
  return { command: 'SetResult', pairing, ...given, ...(result.cascade && { cascade: true }) };
}

@Controller()
export class SetResultRoute extends TournamentRoute {
  @Post('v1/admin/tournaments/:tournamentId/pairings/:pairing/result')
  @ApiParam({ name: 'pairing', description: 'The id of the pairing.' })
  @ApiExtraModels(GameBody)
  @TournamentCommand(
    'Set or correct the result of a pairing',
    ['not-found', 'later-rounds-played', 'ambiguous-game', 'column-out-of-range', 'column-full', 'game-over'],
    {
      reply: { description: 'The pairing. A game that it no longer needs is cancelled.', schema: 'Pairing' },
    },
  )
  async setResult(
    @CallerOnTournament() caller: TournamentCaller,
    @Param('pairing') typed: string,
    @Body() body: ResultBody,
  ): Promise<PairingView> {
    const id = /^\d{1,9}$/.test(typed.trim()) ? Number(typed) : 0;
    const tournament = await this.commands
      .execute(new SetResult({ ...caller, text: body.note }, id, body.result(), body.recordAnyway))
      .catch(async (error: unknown) => {
        throw error instanceof LaterRoundsPlayed ? await this.views.ofUndoing(error) : error;
      });
    return (
      await this.views.ofPairings(tournament, [findPairing(tournament, id) as Pairing])
    )[0] as PairingView;
  }
}
