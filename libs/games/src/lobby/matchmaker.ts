import { Injectable } from '@nestjs/common';
import { Overtaken } from '#event-store';
import type { Game } from '../domain/game.js';
import { timeOut } from '../domain/time-out.js';
import { bySystem, type GameChange, GameRepository } from '../game.repository.js';

/** What a quick match and a rematch share: the first to ask opens a game, and the second must get that same one. */
@Injectable()
export class Matchmaker {
  constructor(private readonly games: GameRepository) {}

  /** Whoever loses a race looks again. */
  async seat(attempt: () => Promise<GameChange>): Promise<GameChange> {
    for (;;) {
      try {
        return await attempt();
      } catch (error) {
        if (!(error instanceof Overtaken)) throw error;
      }
    }
  }

  /** The game that was opened, ended first if its time has run out. */
  async find(gameId: string): Promise<Game> {
    return (await this.games.act(bySystem(gameId), { command: 'TimeOut' }, timeOut)).state;
  }
}
