import { Injectable } from '@nestjs/common';
import { readId, type Season as SeasonView } from '#contract';
import { type Aggregate, EventStore, Repository } from '#event-store';
import {
  decideAgain,
  evolve,
  type Season,
  type SeasonEvent,
  SeasonNotFound,
  type SeasonTerms,
} from './domain/season.js';

/** Its name is the text of its first event. */
export const SEASON: Aggregate<Season, SeasonEvent> = {
  category: 'season',
  schemas: { SeasonCreated: {}, SeasonDeleted: {} },
  evolve,
  decideAgain: (season, event, { by }) => decideAgain(season, event, by),
};

@Injectable()
export class SeasonRepository extends Repository<Season, SeasonEvent> {
  constructor(store: EventStore) {
    super(SEASON, store);
  }

  async require(id: string): Promise<Season> {
    const { state } = await this.load(readSeasonId(id));
    if (!state || state.isDeleted) throw new SeasonNotFound();
    return state;
  }
}

export function readSeasonId(text: string): string {
  const id = readId(text);
  if (!id) throw new SeasonNotFound();
  return id;
}

export function seasonView({ seasonId: id, from, to, tz, board }: SeasonTerms, name: string): SeasonView {
  return { id, name, from, to, tz, board };
}
