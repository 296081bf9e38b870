import { Injectable } from '@nestjs/common';
import { idOf, isInCategory, type Logged, type Reactor, Reactors, streamOf } from '#event-store';
import { GAME, gameIdOf, GameRepository } from '#games';
import { PLAYER, PlayerDirectory } from '#players';
import type { Origin } from '#principal';
import { Director } from './director.js';
import { withdraw } from './domain/entries.js';
import { scoreGame } from './domain/scoring.js';
import { reportOf } from './game-report.js';
import { TournamentList } from './projection/tournament-list.js';
import { TOURNAMENT } from './tournament.aggregate.js';
import { TournamentRepository } from './tournament.repository.js';

interface Cause {
  readonly type: string;
  readonly data: { readonly playerId?: string; readonly pairing?: number; readonly tournamentId?: string };
}

const OF_GAMES = ['GameWon', 'GameDrawn', 'GameCancelled', 'GameVoided', 'GameUnvoided'];
const OF_PLAYERS = ['PlayerSuspended', 'PlayerErased', 'PlayerEntered'];
const OF_TOURNAMENTS = ['TournamentStarted', 'RoundPaired', 'ResultSet', 'TournamentCancelled'];

/**
 * The process manager. It carries results and departures to their tournaments, and has the director act on what follows.
 * Each of its commands compares two states, so it needs no key to make a repeat change nothing.
 */
@Injectable()
export class TournamentReactor implements Reactor<Cause> {
  readonly name = 'tournaments';
  readonly reads = {
    categories: [GAME.category, PLAYER.category, TOURNAMENT.category],
    types: [...OF_GAMES, ...OF_PLAYERS, ...OF_TOURNAMENTS],
  };

  constructor(
    private readonly tournaments: TournamentRepository,
    private readonly list: TournamentList,
    private readonly director: Director,
    private readonly games: GameRepository,
    private readonly players: PlayerDirectory,
    reactors: Reactors,
  ) {
    reactors.register(this);
  }

  async react(event: Logged<Cause>, originFor: (subject: string) => Origin): Promise<void> {
    const { type, stream, data } = event;
    const origin = { ...originFor(stream), idempotencyKey: undefined };

    if (OF_TOURNAMENTS.includes(type)) await this.director.direct(idOf(TOURNAMENT, stream), data.pairing);
    else if (OF_PLAYERS.includes(type)) await this.withdrawIfDeparted(String(data.playerId), stream, origin);
    // A result names its tournament, which spares a look at every other game.
    else if (data.tournamentId ?? !['GameWon', 'GameDrawn'].includes(type))
      await this.carryResult(gameIdOf(stream), origin);
  }

  private async carryResult(gameId: string, origin: Origin): Promise<void> {
    const { state: game, version, at } = await this.games.load(gameId);
    const report = game?.tournament && reportOf(game);
    if (!game?.tournament || !report) return;

    const target = {
      ...origin,
      tournamentId: game.tournament.id,
      restsOn: [{ stream: streamOf(GAME, gameId), version, at }],
    };
    await this.tournaments.act(target, { command: 'ScoreGame' }, (tournament) =>
      scoreGame(tournament, report),
    );
    await this.director.direct(target.tournamentId, report.pairing);
  }

  /** An entry is looked at too, since it can be made at the very moment of a suspension. */
  private async withdrawIfDeparted(playerId: string, stream: string, origin: Origin): Promise<void> {
    if ((await this.players.departedAmong([playerId])).length === 0) return;

    const ids = isInCategory(stream, TOURNAMENT.category)
      ? [idOf(TOURNAMENT, stream)]
      : await this.list.unfinishedOf(playerId);
    for (const tournamentId of ids)
      await this.tournaments.act({ ...origin, tournamentId }, { command: 'Withdraw' }, (tournament) =>
        withdraw(tournament, origin.by, playerId),
      );
  }
}
