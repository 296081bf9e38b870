import { Injectable } from '@nestjs/common';
import { Command } from '@nestjs/cqrs';
import { readId } from '#contract';
import {
  EventStore,
  Repository,
  type Request,
  retryOnConflict,
  streamOf,
  WrongExpectedVersion,
} from '#event-store';
import type { Caller } from '#principal';
import type { TournamentEvent } from './domain/events.js';
import { TournamentNotFound } from './domain/refusals.js';
import { canAdvance, nextRound } from './domain/rounds.js';
import type { Tournament } from './domain/tournament.js';
import { Pairer } from './pairer.js';
import { TOURNAMENT, tournamentAggregate } from './tournament.aggregate.js';

export interface TournamentCaller extends Caller {
  readonly tournamentId: string;
}

/** The base of a command on a tournament. */
export abstract class OnTournament extends Command<Tournament> {
  constructor(readonly caller: TournamentCaller) {
    super();
  }
}

@Injectable()
export class TournamentRepository extends Repository<Tournament, TournamentEvent> {
  constructor(
    store: EventStore,
    private readonly pairer: Pairer,
  ) {
    super(tournamentAggregate(pairer), store);
  }

  async require(id: string): Promise<Tournament> {
    return found((await this.load(found(readId(id)))).state);
  }

  /** Executes a command on a tournament that must exist. */
  async act(
    caller: TournamentCaller,
    request: Request,
    decide: (tournament: Tournament) => TournamentEvent[],
  ): Promise<Tournament> {
    const id = found(readId(caller.tournamentId));
    return (await this.execute(id, caller, request, (tournament) => decide(found(tournament)))).state;
  }

  /** Pairs the next round, or ends the tournament. A round that was paired for a table which has changed since is paired again. */
  advance(caller: TournamentCaller): Promise<Tournament> {
    return retryOnConflict(async () => {
      const seen = await this.require(caller.tournamentId);
      const pairings = canAdvance(seen, caller.by) ? await this.pairer.pairNextRound(seen) : [];
      return this.act(caller, { command: 'PairNextRound' }, (tournament) => {
        if (tournament.version !== seen.version)
          throw new WrongExpectedVersion(streamOf(TOURNAMENT, seen.id));
        return nextRound(tournament, caller.by, pairings);
      });
    });
  }
}

function found<Value>(value: Value | undefined): Value {
  if (value === undefined) throw new TournamentNotFound();
  return value;
}
