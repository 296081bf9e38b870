import { Injectable } from '@nestjs/common';
import { CommandBus } from '@nestjs/cqrs';
import type { EventOf } from '#contract';
import { idOf, type Logged, type Reactor, Reactors } from '#event-store';
import { GAME, gameIdOf, GameRepository, PairedGames } from '#games';
import { PLAYER, PlayerDirectory } from '#players';
import type { Caller } from '#principal';
import { Director } from './director.js';
import { gamesToKnow } from './domain/agenda.js';
import { wasEnteredAt } from './domain/entries.js';
import type { TournamentEvent } from './domain/events.js';
import { activePlayers, type Pairing, seats } from './domain/tournament.js';
import { reportOf } from './game-report.js';
import { TournamentList } from './projection/tournament-list.js';
import { TOURNAMENT } from './tournament.aggregate.js';
import { TournamentRepository } from './tournament.repository.js';
import { ScoreGame } from './use-cases/score-game.js';
import { Withdraw } from './use-cases/withdraw.js';

const TYPES = [
  ...(['GameWon', 'GameDrawn', 'GameCancelled', 'GameVoided', 'GameUnvoided'] as const),
  ...(['PlayerSuspended', 'PlayerMerged', 'PlayerErased', 'PlayerEntered', 'PlayerWithdrawn'] as const),
  ...([
    'RoundPaired',
    'BreakEnded',
    'RoundTakenBack',
    'PairingsUndone',
    'ResultSet',
    'TournamentCancelled',
  ] as const),
];

interface Departure {
  readonly type: 'PlayerSuspended' | 'PlayerMerged' | 'PlayerErased';
  readonly data: { readonly playerId: string };
}

type Cause = Extract<EventOf | TournamentEvent | Departure, { type: (typeof TYPES)[number] }>;

/**
 * The process manager. It carries results and departures to their tournaments, and has the director keep their games.
 * Each of its commands compares two states, so it needs no key to make a repeat change nothing.
 */
@Injectable()
export class TournamentReactor implements Reactor<Cause> {
  readonly name = 'tournaments';
  readonly reads = { categories: [GAME.category, PLAYER.category, TOURNAMENT.category], types: TYPES };
  /** It acts on states, so the order between streams is nothing to it. */
  readonly streamsAtOnce = 8;
  readonly isAwaited = true;

  constructor(
    private readonly commands: CommandBus,
    private readonly list: TournamentList,
    private readonly tournaments: TournamentRepository,
    private readonly director: Director,
    private readonly games: GameRepository,
    private readonly paired: PairedGames,
    private readonly players: PlayerDirectory,
    reactors: Reactors,
  ) {
    reactors.register(this);
  }

  async react(
    { type, stream, data, at }: Logged<Cause>,
    callerFor: (subject: string) => Caller,
  ): Promise<unknown> {
    const unkeyed = (): Caller => ({ ...callerFor(stream), idempotencyKey: undefined });

    switch (type) {
      case 'GameWon':
      case 'GameDrawn':
        // A result names its tournament, which spares a look at every other game.
        return data.tournamentId && !data.playedAt && this.carryResult(gameIdOf(stream), unkeyed);
      case 'GameCancelled':
      case 'GameVoided':
      case 'GameUnvoided':
        return this.carryResult(gameIdOf(stream), unkeyed);

      case 'PlayerSuspended':
      case 'PlayerMerged':
      case 'PlayerErased':
        return this.withdrawEverywhere(data.playerId, at, unkeyed());
      case 'PlayerEntered':
        // It can be made at the very moment of a suspension.
        return (await this.hasDeparted(data.playerId))
          ? this.withdraw(idOf(TOURNAMENT, stream), data.playerId, unkeyed())
          : this.resume(idOf(TOURNAMENT, stream), seats(data.playerId), unkeyed);

      case 'PlayerWithdrawn':
        return this.director.keepGames(idOf(TOURNAMENT, stream), seats(data.playerId));
      case 'ResultSet':
        return this.resume(idOf(TOURNAMENT, stream), ({ id }) => id === data.pairing, unkeyed);
      case 'PairingsUndone':
        return this.reopen(idOf(TOURNAMENT, stream), unkeyed);
      case 'RoundPaired':
      case 'BreakEnded':
      case 'RoundTakenBack':
      case 'TournamentCancelled':
        return this.director.keepGames(idOf(TOURNAMENT, stream));
    }
  }

  /** Again if the game has changed meanwhile, since another node's later word of it may have come first, and changed nothing. */
  private async carryResult(gameId: string, unkeyed: () => Caller): Promise<void> {
    const { state: game, stream, version, at } = await this.games.load(gameId);
    const report = game?.tournament && !game.recorded && reportOf(game);
    if (!game?.tournament || !report) return;

    const caller = {
      ...unkeyed(),
      tournamentId: game.tournament.id,
      requiredEvents: [{ stream, version, at }],
    };
    await this.commands.execute(new ScoreGame(caller, report));
    if ((await this.games.load(gameId)).version > version) return this.carryResult(gameId, unkeyed);
    await this.director.keepGames(caller.tournamentId, ({ id }) => id === report.pairing);
  }

  /** A game that a withdrawal called off has left no mark, so a pairing that goes on after all would wait for it. */
  private async resume(
    id: string,
    only: (pairing: Pairing) => boolean,
    unkeyed: () => Caller,
  ): Promise<void> {
    const tournament = await this.director.keepGames(id, only);
    for (const gameId of await this.paired.startedAmong(gamesToKnow(tournament, only)))
      await this.carryResult(gameId, unkeyed);
  }

  /** Nobody is withdrawn from a finished tournament, and a correction can make one run again. */
  private async reopen(id: string, unkeyed: () => Caller): Promise<void> {
    const tournament = await this.director.keepGames(id);
    for (const playerId of await this.players.departedAmong(activePlayers(tournament)))
      await this.withdraw(id, playerId, unkeyed());
  }

  private async withdrawEverywhere(playerId: string, at: string, caller: Caller): Promise<void> {
    const isGone = await this.hasDeparted(playerId);
    for (const id of await this.list.unfinishedOf(playerId))
      if (isGone || wasEnteredAt(await this.tournaments.require(id), playerId, at))
        await this.withdraw(id, playerId, caller);
  }

  private withdraw(tournamentId: string, playerId: string, caller: Caller): Promise<unknown> {
    return this.commands.execute(new Withdraw({ ...caller, tournamentId }, playerId));
  }

  private async hasDeparted(playerId: string): Promise<boolean> {
    return (await this.players.departedAmong([playerId])).length > 0;
  }
}
