import { emptyFold, extendInTurns, type LogReader, type Recorded, StreamCache } from '#event-store';
import { evolve, GAME, type Game, type GameEvent, isUnfinished } from '#games';

export type StreamEvent = Recorded<GameEvent> & { readonly position?: number };

/** An event, and its game as of that event. */
export interface Step {
  readonly event: StreamEvent;
  readonly game: Game;
}

/** Follows games through their events. It reads the log only for the events that it has missed. */
export class GameStateCache {
  private readonly games = new StreamCache<Game>();

  constructor(private readonly log: LogReader) {}

  /** The events must be in order. */
  async follow(events: readonly StreamEvent[]): Promise<Step[]> {
    const games = new Map(events.map(({ stream }) => [stream, this.games.get(stream)]));
    const gaps = gapsIn(events, games);
    const histories = gaps.size > 0 ? await this.log.readStreams<GameEvent>(gaps) : undefined;

    const steps: Step[] = [];
    for (const event of events) {
      const { stream, version } = event;
      let before = games.get(stream);
      const missed = histories?.get(stream)?.slice(before?.version ?? 0, version - 1) ?? [];
      if (missed.length > 0)
        ({ state: before } = await extendInTurns(GAME, { ...emptyFold(stream), state: before }, missed));

      const game = evolve(before, event);
      games.set(stream, game);
      steps.push({ event, game });
    }

    for (const [stream, game] of games) {
      if (game && isUnfinished(game)) this.games.set(stream, game);
      else this.games.delete(stream);
    }
    return steps;
  }
}

/** For each stream that lacks events before one of these, the last version that it lacks. */
function gapsIn(
  events: readonly StreamEvent[],
  games: ReadonlyMap<string, Game | undefined>,
): Map<string, number> {
  const [gaps, versions] = [new Map<string, number>(), new Map<string, number>()];
  for (const { stream, version } of events) {
    if (version - 1 !== (versions.get(stream) ?? games.get(stream)?.version ?? 0))
      gaps.set(stream, version - 1);
    versions.set(stream, version);
  }
  return gaps;
}
