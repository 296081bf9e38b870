import { Injectable } from '@nestjs/common';
import { type NewEvent, Overtaken, type Recorded, type StreamAppend } from '#event-store';
import type { Caller } from '#http';
import type { Game } from '../domain/game.js';
import { timeOut } from '../domain/time-out.js';
import { bySystem, type GameChange, GameRepository, type Request } from '../game.repository.js';

/** What a quick match and a rematch share: the first to ask opens a game, and the second must get that same one. */
@Injectable()
export class Matchmaker {
  constructor(private readonly games: GameRepository) {}

  /** Whoever loses a race looks again, as does an `attempt` that resolves with nothing. */
  async seat(
    caller: Caller,
    request: Request,
    attempt: () => Promise<GameChange | undefined>,
  ): Promise<GameChange> {
    for (;;) {
      const change = await attempt().catch((error: unknown) => {
        if (!(error instanceof Overtaken)) throw error;
      });
      // A retry must not open a new game because the one that it was answered with has moved on.
      if (change) return change.events.length > 0 ? change : this.games.keepReceipt(caller, request, change);
    }
  }

  /** The game that was opened, ended first if its time has run out. */
  async find(gameId: string): Promise<Game> {
    return (await this.games.execute(bySystem(gameId), { command: 'TimeOut' }, timeOut)).state;
  }
}

export function following(stream: string, last: Recorded | undefined, event: NewEvent): StreamAppend {
  return { stream, follows: last?.version ?? 0, followsAt: last?.at, events: [event] };
}
