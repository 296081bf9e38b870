import { Injectable } from '@nestjs/common';
import { CommandBus } from '@nestjs/cqrs';
import type { EventOf } from '#contract';
import { idOf, type Logged, type Reactor, Reactors } from '#event-store';
import { GAME, gameIdOf, GameRepository } from '#games';
import { PLAYER, PlayerDirectory } from '#players';
import type { Caller } from '#principal';
import { Director } from './director.js';
import type { TournamentEvent } from './domain/events.js';
import { reportOf } from './game-report.js';
import { TournamentList } from './projection/tournament-list.js';
import { TOURNAMENT } from './tournament.aggregate.js';
import { ScoreGame } from './use-cases/score-game.js';
import { Withdraw } from './use-cases/withdraw.js';

const TYPES = [
  ...(['GameWon', 'GameDrawn', 'GameCancelled', 'GameVoided', 'GameUnvoided'] as const),
  ...(['PlayerSuspended', 'PlayerMerged', 'PlayerErased', 'PlayerEntered'] as const),
  ...(['TournamentStarted', 'RoundPaired', 'ResultSet', 'TournamentCancelled'] as const),
];

interface Departure {
  readonly type: 'PlayerSuspended' | 'PlayerMerged' | 'PlayerErased';
  readonly data: { readonly playerId: string };
}

type Cause = Extract<EventOf | TournamentEvent | Departure, { type: (typeof TYPES)[number] }>;

/**
 * The process manager. It carries results and departures to their tournaments, and has the director act on what follows.
 * Each of its commands compares two states, so it needs no key to make a repeat change nothing.
 */
@Injectable()
export class TournamentReactor implements Reactor<Cause> {
  readonly name = 'tournaments';
  readonly reads = { categories: [GAME.category, PLAYER.category, TOURNAMENT.category], types: TYPES };
  /** It acts on states, so the order between streams is nothing to it, and one tournament need not wait for another's pairing. */
  readonly streamsAtOnce = 8;

  constructor(
    private readonly commands: CommandBus,
    private readonly list: TournamentList,
    private readonly director: Director,
    private readonly games: GameRepository,
    private readonly players: PlayerDirectory,
    reactors: Reactors,
  ) {
    reactors.register(this);
  }

  async react(
    { type, stream, data }: Logged<Cause>,
    callerFor: (subject: string) => Caller,
  ): Promise<unknown> {
    const unkeyed = (): Caller => ({ ...callerFor(stream), idempotencyKey: undefined });

    switch (type) {
      case 'GameWon':
      case 'GameDrawn':
        // A result names its tournament, which spares a look at every other game.
        return data.tournamentId && this.carryResult(gameIdOf(stream), unkeyed);
      case 'GameCancelled':
      case 'GameVoided':
      case 'GameUnvoided':
        return this.carryResult(gameIdOf(stream), unkeyed);

      case 'PlayerSuspended':
      case 'PlayerMerged':
      case 'PlayerErased':
        return this.withdrawIfDeparted(data.playerId, unkeyed());
      case 'PlayerEntered':
        // It can be made at the very moment of a suspension.
        return this.withdrawIfDeparted(data.playerId, unkeyed(), idOf(TOURNAMENT, stream));

      case 'ResultSet':
        return this.director.direct(idOf(TOURNAMENT, stream), data.pairing);
      case 'TournamentStarted':
      case 'RoundPaired':
      case 'TournamentCancelled':
        return this.director.direct(idOf(TOURNAMENT, stream));
    }
  }

  /** Again if the game has changed meanwhile, since another node's later word of it may have come first, and changed nothing. */
  private async carryResult(gameId: string, unkeyed: () => Caller): Promise<void> {
    const { state: game, stream, version, at } = await this.games.load(gameId);
    const report = game?.tournament && reportOf(game);
    if (!game?.tournament || !report) return;

    const caller = {
      ...unkeyed(),
      tournamentId: game.tournament.id,
      requiredEvents: [{ stream, version, at }],
    };
    await this.commands.execute(new ScoreGame(caller, report));
    if ((await this.games.load(gameId)).version > version) return this.carryResult(gameId, unkeyed);
    await this.director.direct(caller.tournamentId, report.pairing);
  }

  private async withdrawIfDeparted(playerId: string, caller: Caller, only?: string): Promise<void> {
    if ((await this.players.departedAmong([playerId])).length === 0) return;

    for (const tournamentId of only ? [only] : await this.list.unfinishedOf(playerId))
      await this.commands.execute(new Withdraw({ ...caller, tournamentId }, playerId));
  }
}
