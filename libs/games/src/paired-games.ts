import { Inject, Injectable } from '@nestjs/common';
import { LogReader, streamOf } from '#event-store';
import { requireBoard } from './domain/create-game.js';
import type { Terms } from './domain/events.js';
import { allowedTerms } from './domain/rated-boards.js';
import { GAME_SETTINGS, type GameSettings } from './game-settings.js';
import { GAME } from './game.aggregate.js';

/** What a tournament needs to know of games. */
@Injectable()
export class PairedGames {
  constructor(
    private readonly log: LogReader,
    @Inject(GAME_SETTINGS) private readonly settings: GameSettings,
  ) {}

  /** The terms that games get in this club when these are asked for. It refuses a board that cannot be played. */
  allow(terms: Terms): Terms {
    requireBoard(terms, this.settings.maxBoardSide);
    return allowedTerms(terms, this.settings.ratedBoards);
  }

  async startedAmong(ids: readonly string[]): Promise<Set<string>> {
    const streams = await this.log.existing(ids.map((id) => streamOf(GAME, id)));
    return new Set(ids.filter((id) => streams.has(streamOf(GAME, id))));
  }
}
