import { Injectable } from '@nestjs/common';
import { CommandBus } from '@nestjs/cqrs';
import { v7 as uuidv7 } from 'uuid';
import { KeyedQueue, streamOf } from '#event-store';
import { CallOffGame, PairedGames, StartPairedGame } from '#games';
import { type Caller, SYSTEM } from '#principal';
import { dueGameOf } from './domain/results.js';
import { canAdvance } from './domain/rounds.js';
import { currentRound, findPairing, gameIdOf, type Pairing, type Tournament } from './domain/tournament.js';
import { TOURNAMENT } from './tournament.aggregate.js';
import { TournamentRepository } from './tournament.repository.js';
import { PairNextRound } from './use-cases/pair-next-round.js';

/** So many games are started in one commit. A move may have to wait for them. */
const GAMES_AT_ONCE = 50;

/**
 * Does what a tournament's state calls for: it starts the games that are due, calls off those that a result or a cancellation has overtaken, and
 * pairs the next round. It goes by that state and not by what has just happened, so anyone may call it, as often as they like.
 */
@Injectable()
export class Director {
  private readonly byTournament = new KeyedQueue();

  constructor(
    private readonly commands: CommandBus,
    private readonly tournaments: TournamentRepository,
    private readonly games: PairedGames,
  ) {}

  /** After a change to one pairing, or else to any of the last round. Resolves with the tournament as it then stands. */
  direct(tournamentId: string, pairingId?: number): Promise<Tournament> {
    return this.byTournament.run(tournamentId, async () => {
      let tournament = await this.tournaments.require(tournamentId);
      await this.keepGames(tournament, pairingId);
      // A round of walkovers is over as soon as it is paired.
      while (canAdvance(tournament, SYSTEM)) {
        const caller = { tournamentId, ...callerIn(tournament) };
        tournament = await this.commands.execute(new PairNextRound(caller));
        await this.keepGames(tournament);
      }
      return tournament;
    });
  }

  private async keepGames(tournament: Tournament, pairingId?: number): Promise<void> {
    if (tournament.terms.venue === 'board') return;
    const changed =
      pairingId === undefined ? currentRound(tournament) : [findPairing(tournament, pairingId) as Pairing];
    const nextGameOf = ({ id, games }: Pairing): string => gameIdOf(tournament.id, id, games.length);
    const started = await this.games.startedAmong(changed.map(nextGameOf));
    const { clock, ...terms } = tournament.terms;

    const due = changed
      .flatMap((pairing) => dueGameOf(tournament, pairing) ?? [])
      .filter(({ gameId }) => !started.has(gameId));
    const unwanted = changed.filter(
      (pairing) =>
        started.has(nextGameOf(pairing)) &&
        (pairing.result !== undefined || tournament.status === 'cancelled'),
    );
    const setup = {
      ...terms,
      ...(clock && { clock }),
      tournamentId: tournament.id,
      rulesEdition: tournament.rulesEdition,
    };
    await inBatches(due, (game) =>
      this.commands.execute(new StartPairedGame(callerIn(tournament), { ...setup, ...game })),
    );
    await inBatches(unwanted, (pairing) =>
      this.commands.execute(new CallOffGame({ ...callerIn(tournament), gameId: nextGameOf(pairing) })),
    );

    // Another node may have set a result, or cancelled, and looked for these games before they were there.
    const latest = due.length > 0 && (await this.tournaments.require(tournament.id));
    if (latest && latest.version > tournament.version) await this.keepGames(latest, pairingId);
  }
}

function callerIn({ id, version, changedAt: at }: Tournament): Caller {
  return {
    by: SYSTEM,
    requestId: uuidv7(),
    requiredEvents: [{ stream: streamOf(TOURNAMENT, id), version, at }],
  };
}

async function inBatches<Item>(items: Item[], send: (item: Item) => Promise<unknown>): Promise<void> {
  while (items.length > 0) await Promise.all(items.splice(0, GAMES_AT_ONCE).map(send));
}
