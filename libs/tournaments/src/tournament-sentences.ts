import { Injectable } from '@nestjs/common';
import { idOf, isInCategory, type Recorded, Texts } from '#event-store';
import { PlayerDirectory } from '#players';
import { type TournamentEvent, toScore } from './domain/events.js';
import { findPairing, roundOf } from './domain/tournament.js';
import { TOURNAMENT } from './tournament.aggregate.js';
import { TournamentRepository } from './tournament.repository.js';

/** Tells a tournament's events to a person. */
@Injectable()
export class TournamentSentences {
  constructor(
    private readonly tournaments: TournamentRepository,
    private readonly players: PlayerDirectory,
    private readonly texts: Texts,
  ) {}

  /** Nothing, for an event of another aggregate. */
  async of(event: Recorded): Promise<string | undefined> {
    const { stream } = event;
    if (!isInCategory(stream, TOURNAMENT.category)) return undefined;
    const [name] = await this.texts.read([{ stream, version: 1 }]);
    return this.describe(event as Recorded<TournamentEvent>, name ?? 'A tournament');
  }

  private async describe({ type, stream, data }: Recorded<TournamentEvent>, name: string): Promise<string> {
    switch (type) {
      case 'TournamentCreated':
        return `${name} is open.`;
      case 'PlayerEntered':
        return `${await this.nameOf(data.playerId)} has entered ${name}.`;
      case 'PlayerWithdrawn':
        return `${await this.nameOf(data.playerId)} is withdrawn from ${name}.`;
      case 'TournamentStarted':
        return `${name} has started, with ${data.seeds.length} players.`;
      case 'RoundPaired':
        return `Round ${data.round} of ${name} is paired.`;
      case 'GameScored':
      case 'ResultSet': {
        const tournament = await this.tournaments.require(idOf(TOURNAMENT, stream));
        const pairing = findPairing(tournament, data.pairing);
        const [first, second] = [await this.nameOf(pairing?.first), await this.nameOf(pairing?.second)];
        const where = `in round ${roundOf(tournament, data.pairing)} of ${name}`;
        if (!data.halves) return `A game of ${first} and ${second} does not count, ${where}.`;
        const [own, other] = toScore(data.halves);
        return `${first} ${own}, ${second} ${other}${data.forfeit ? ' by forfeit' : ''}, ${where}.`;
      }
      case 'TournamentFinished':
        return `${name} is finished.`;
      case 'TournamentCancelled':
        return `${name} is cancelled.`;
    }
  }

  private async nameOf(playerId: string | null = null): Promise<string> {
    return (await this.players.rememberedNamesOf([playerId])).get(String(playerId)) ?? 'A former player';
  }
}
