import { Injectable } from '@nestjs/common';
import { nameText } from '#contract';
import { idOf, isInCategory, type Recorded, streamOf, Texts } from '#event-store';
import { PlayerDirectory } from '#players';
import type { TournamentEvent } from './domain/events.js';
import { describeEvent, playersIn, type StoredEvent } from './domain/sentences.js';
import { TOURNAMENT } from './tournament.aggregate.js';
import { TournamentRepository } from './tournament.repository.js';

/** Tells a tournament's events to a person, with today's names. */
@Injectable()
export class TournamentSentences {
  constructor(
    private readonly tournaments: TournamentRepository,
    private readonly players: PlayerDirectory,
    private readonly texts: Texts,
  ) {}

  /** Nothing, for an event of another aggregate. */
  async of(event: Recorded): Promise<string | undefined> {
    if (!isInCategory(event.stream, TOURNAMENT.category)) return undefined;
    return (await this.ofAll(idOf(TOURNAMENT, event.stream), [event as Recorded<TournamentEvent>]))[0];
  }

  async ofAll(id: string, events: readonly StoredEvent[]): Promise<string[]> {
    const tournament = await this.tournaments.require(id);
    const [name] = await this.texts.read([{ stream: streamOf(TOURNAMENT, id), version: 1 }]);
    const player = await this.players.rememberedRefsOf(
      events.flatMap((event) => playersIn(event, tournament)),
    );
    const nameOf = (playerId: string): string => nameText(player(playerId));
    return events.map((event) => describeEvent(event, tournament, name ?? 'A tournament', nameOf));
  }
}
