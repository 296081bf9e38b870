import { Injectable } from '@nestjs/common';
import type { Game } from '../domain/game.js';
import { timeOut } from '../domain/time-out.js';
import { bySystem, GameRepository } from '../game.repository.js';

/** What a quick match and a rematch share: the first to ask opens a game, and the second must get that same one. */
@Injectable()
export class Matchmaker {
  constructor(private readonly games: GameRepository) {}

  /** The game that was opened, ended first if its time has run out. */
  async find(gameId: string): Promise<Game> {
    return (await this.games.act(bySystem(gameId), { command: 'TimeOut' }, timeOut)).state;
  }
}
