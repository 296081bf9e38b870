import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Command } from '@nestjs/cqrs';
import { readId } from '#contract';
import {
  type Decide,
  emptyFold,
  EventStore,
  extendInTurns,
  Repository,
  type Request,
  retryOnConflict,
  streamOf,
  WrongExpectedVersion,
} from '#event-store';
import { InvalidRequest } from '#http';
import type { Caller } from '#principal';
import type { TournamentEvent } from './domain/events.js';
import { TournamentNotFound } from './domain/refusals.js';
import { canAdvance, latecomersSince, nextRound } from './domain/rounds.js';
import type { Tournament } from './domain/tournament.js';
import { Pairer } from './pairer.js';
import { TOURNAMENT, tournamentAggregate } from './tournament.aggregate.js';

export interface TournamentCaller extends Caller {
  readonly tournamentId: string;
}

export interface Moment {
  readonly asOf?: string;
  readonly position?: number;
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
    private readonly store: EventStore,
    private readonly pairer: Pairer,
  ) {
    super(tournamentAggregate(pairer), store);
  }

  async require(id: string): Promise<Tournament> {
    return found((await this.load(found(readId(id)))).state);
  }

  /** As it stood at a moment, or else as it stands. Nothing, if it was not yet created then. */
  async at(typed: string, { asOf, position }: Moment): Promise<Tournament | undefined> {
    const present = await this.require(typed);
    if (!asOf && position === undefined) return present;
    if (asOf && position !== undefined) throw InvalidRequest.of('position', 'cannot be given with asOf');
    const head = (await this.store.reader.head()).position;
    if (Number(position) > head)
      throw InvalidRequest.of('position', `must be at most ${head}, where the log ends`);

    const stream = streamOf(TOURNAMENT, present.id);
    const version = await this.store.reader.versionAt(stream, { before: asOf, position });
    if (version === present.version) return present;
    const history = version > 0 ? await this.history(present.id, 0, version) : [];
    return (await extendInTurns(tournamentAggregate(this.pairer), emptyFold(stream), history)).state;
  }

  /** Executes a command on a tournament that must exist. */
  async act(
    caller: TournamentCaller,
    request: Request,
    decide: (tournament: Tournament, at: number) => ReturnType<Decide<Tournament, TournamentEvent>>,
  ): Promise<Tournament> {
    const id = found(readId(caller.tournamentId));
    return (await this.execute(id, caller, request, (tournament, at) => decide(found(tournament), at))).state;
  }

  /** Pairs the next round, or ends the tournament. A round that was paired for a table which has changed since, but for late entries, is paired again. */
  advance(caller: TournamentCaller): Promise<Tournament> {
    return retryOnConflict(async () => {
      const seen = await this.require(caller.tournamentId);
      const pairings = canAdvance(seen, caller.by) ? await this.pairer.pairNextRound(seen) : [];
      return this.act(caller, { command: 'PairNextRound' }, (tournament) => {
        const latecomers = latecomersSince(seen, tournament, pairings);
        if (tournament.version !== seen.version + latecomers)
          throw new WrongExpectedVersion(streamOf(TOURNAMENT, seen.id));
        return nextRound(tournament, caller.by, pairings, latecomers, { seed: randomUUID() });
      });
    });
  }
}

function found<Value>(value: Value | undefined): Value {
  if (value === undefined) throw new TournamentNotFound();
  return value;
}
