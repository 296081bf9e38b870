import { Injectable } from '@nestjs/common';
import { CommandBus } from '@nestjs/cqrs';
import { v7 as uuidv7 } from 'uuid';
import { KeyedQueue, streamOf } from '#event-store';
import { CallOffGame, GameRepository, PairedGames, StartPairedGame } from '#games';
import { PlayerDirectory } from '#players';
import { SYSTEM } from '#principal';
import { type Leaving, gamesToKnow, workOn } from './domain/agenda.js';
import { canAdvance } from './domain/rounds.js';
import type { Pairing, Tournament } from './domain/tournament.js';
import { reportOf } from './game-report.js';
import { TOURNAMENT } from './tournament.aggregate.js';
import { type TournamentCaller, TournamentRepository } from './tournament.repository.js';
import { EndBreak } from './use-cases/end-break.js';
import { ForfeitPairing } from './use-cases/forfeit-pairing.js';
import { PairNextRound } from './use-cases/pair-next-round.js';

/** So many games are started in one commit. A move may have to wait for them. */
const GAMES_AT_ONCE = 50;

/**
 * Does what a tournament's state calls for. It goes by that state and not by what has just happened, so anyone may call it, as
 * often as they like. Games and rounds take turns apart, since pairing a large round takes seconds.
 */
@Injectable()
export class Director {
  private readonly queues = { games: new KeyedQueue(), rounds: new KeyedQueue() };

  constructor(
    private readonly commands: CommandBus,
    private readonly tournaments: TournamentRepository,
    private readonly paired: PairedGames,
    private readonly games: GameRepository,
    private readonly players: PlayerDirectory,
  ) {}

  /** After an organiser's command. Resolves with the tournament as it then stands. */
  async direct(id: string, only?: (pairing: Pairing) => boolean): Promise<Tournament> {
    await this.keepGames(id, only);
    return this.advance(id);
  }

  /** Pairs the next round or finishes the tournament, and ends a break whose time is up. */
  advance(id: string): Promise<Tournament> {
    return this.queues.rounds.run(id, async () => {
      let tournament = await this.tournaments.require(id);
      // A round of walkovers is over as soon as it is paired.
      while (canAdvance(tournament, SYSTEM)) {
        await this.commands.execute(new PairNextRound(callerIn(tournament)));
        tournament = await this.keepGames(id);
      }
      if (!tournament.breakEndsAt) return tournament;
      tournament = await this.commands.execute(new EndBreak(callerIn(tournament)));
      return tournament.breakEndsAt ? tournament : this.keepGames(id);
    });
  }

  /** Starts the games that are due, calls off those that no longer are, and closes the pairings of those who have withdrawn. */
  keepGames(id: string, only?: (pairing: Pairing) => boolean): Promise<Tournament> {
    return this.queues.games.run(id, async () => {
      for (let tournament = await this.tournaments.require(id); ;) {
        if (!(await this.work(tournament, only))) return tournament;
        // Another node may have set a result, or cancelled, and looked for these games before they were there.
        const latest = await this.tournaments.require(id);
        if (latest.version === tournament.version) return latest;
        tournament = latest;
      }
    });
  }

  /** Resolves with whether it may have left more to do. */
  private async work(tournament: Tournament, only?: (pairing: Pairing) => boolean): Promise<boolean> {
    const started = await this.paired.startedAmong(gamesToKnow(tournament, only));
    const { toStart, toCallOff, leaving } = workOn(tournament, started, only);
    const { id: tournamentId, rulesEdition, terms } = tournament;
    const setup = { ...terms, clock: terms.clock ?? undefined, tournamentId, rulesEdition };

    await inBatches(toCallOff, (gameId) =>
      this.commands.execute(new CallOffGame({ ...callerIn(tournament), gameId })),
    );
    await inBatches(toStart, (game) =>
      this.commands.execute(new StartPairedGame(callerIn(tournament), { ...setup, ...game })),
    );
    for (const each of leaving) await this.close(tournament, each);
    return toStart.length + leaving.length > 0;
  }

  /** If their game ends with a result, the reactor carries that here first. */
  private async close(tournament: Tournament, { pairing, leavers, gameId }: Leaving): Promise<void> {
    if (gameId) {
      // A suspended player's game is ended with all of their others.
      const isLeftAlone = (await this.players.departedAmong(leavers)).length > 0;
      const leaver = leavers.length === 1 ? leavers[0] : undefined;
      if (!isLeftAlone)
        await this.commands.execute(new CallOffGame({ ...callerIn(tournament), gameId }, leaver));
      if (reportOf(await this.games.require(gameId))?.score !== null) return;
    }
    await this.commands.execute(new ForfeitPairing(callerIn(tournament), pairing));
  }
}

function callerIn({ id, version, changedAt: at }: Tournament): TournamentCaller {
  return {
    tournamentId: id,
    by: SYSTEM,
    requestId: uuidv7(),
    requiredEvents: [{ stream: streamOf(TOURNAMENT, id), version, at }],
  };
}

async function inBatches<Item>(items: Item[], send: (item: Item) => Promise<unknown>): Promise<void> {
  while (items.length > 0) await Promise.all(items.splice(0, GAMES_AT_ONCE).map(send));
}
