import { Injectable } from '@nestjs/common';
import type { EntityManager } from 'typeorm';
import { type Logged, type Projection, Projections } from '#event-store';
import { GAME, type GameDrawn, gameIdOf, type GameUnvoided, type GameVoided, type GameWon } from '#games';
import { PLAYER } from '#players';
import { addResults, type FinalEvent } from './add-results.js';
import { setVoided } from './recount.js';
import { StandingRows } from './standing-rows.js';

type RankingEvent =
  GameWon | GameDrawn | GameVoided | GameUnvoided | { type: 'PlayerErased'; data: { playerId: string } };

@Injectable()
export class RankingsProjection implements Projection<RankingEvent> {
  readonly name = 'rankings';
  readonly version = 1;
  readonly reads = {
    categories: [GAME.category, PLAYER.category],
    types: ['GameWon', 'GameDrawn', 'GameVoided', 'GameUnvoided', 'PlayerErased'],
  };
  readonly tables = {
    result_rows: ['player_id', 'position'],
    standing_rows: ['player_id'],
    score_rows: ['sort', 'shift', 'bucket'],
  };

  constructor(projections: Projections) {
    projections.register(this);
  }

  /** Results are written together. Anything else is rare, and is applied by itself, after the results before it. */
  async apply(
    events: readonly Logged<RankingEvent>[],
    generation: number,
    transaction: EntityManager,
  ): Promise<void> {
    const endings: FinalEvent[] = [];

    for (const event of events) {
      if (event.type === 'GameWon' || event.type === 'GameDrawn') {
        if (event.data.rated) endings.push(event);
        continue;
      }
      await addResults(endings.splice(0), generation, transaction);
      if (event.type === 'PlayerErased') await unrank(event.data.playerId, generation, transaction);
      else await setVoided(gameIdOf(event.stream), event.type === 'GameVoided', generation, transaction);
    }
    await addResults(endings, generation, transaction);
  }
}

/** The figures stay: an opponent may yet be rated against them. */
async function unrank(playerId: string, generation: number, transaction: EntityManager): Promise<void> {
  const standings = await StandingRows.load([playerId], generation, transaction);
  standings.change(playerId, { erased: true });
  await standings.save();
}
