import { Inject, Injectable } from '@nestjs/common';
import { LogReader, streamOf } from '#event-store';
import type { Caller } from '#principal';
import { annul } from './domain/adjudicate.js';
import { requireBoard } from './domain/create-game.js';
import type { Terms } from './domain/events.js';
import { isUnfinished } from './domain/game.js';
import { type PairedGame, startPairedGame } from './domain/paired-game.js';
import { allowedTerms } from './domain/rated-boards.js';
import { GAME_SETTINGS, type GameSettings } from './game-settings.js';
import { GAME } from './game.aggregate.js';
import { GameRepository } from './game.repository.js';

/** What a tournament may ask of games. It names each game's id, so a repeat of any command changes nothing. */
@Injectable()
export class PairedGames {
  constructor(
    private readonly games: GameRepository,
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

  async start(game: PairedGame, caller: Caller): Promise<void> {
    await this.games.create(game.gameId, caller, { command: 'StartPairedGame' }, (started) =>
      started ? [] : startPairedGame(game),
    );
  }

  async callOff(gameId: string, caller: Caller): Promise<void> {
    await this.games.act({ ...caller, gameId }, { command: 'AnnulGame' }, (game, now) =>
      isUnfinished(game) ? annul(game, caller, now) : [],
    );
  }
}
