import { type LogReader, type Recorded, StreamCache } from '#event-store';
import { evolve, type Game, type GameEvent, isUnfinished } from '#games';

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

  /** The events must be in order. It makes at most one query. */
  async follow(events: readonly StreamEvent[]): Promise<Step[]> {
    const games = new Map(events.map(({ stream }) => [stream, this.games.get(stream)]));
    const histories = await this.historiesToFill(events, games);

    const steps = events.map((event) => {
      const known = games.get(event.stream);
      const missed = histories.get(event.stream)?.slice(known?.version ?? 0, event.version - 1) ?? [];
      const game = evolve(missed.reduce(evolve, known), event);
      games.set(event.stream, game);
      return { event, game };
    });

    for (const [stream, game] of games) {
      if (game && isUnfinished(game)) this.games.set(stream, game);
      else this.games.delete(stream);
    }
    return steps;
  }

  private async historiesToFill(
    events: readonly StreamEvent[],
    games: ReadonlyMap<string, Game | undefined>,
  ): Promise<Map<string, StreamEvent[]>> {
    const histories = new Map<string, StreamEvent[]>();
    const versions = new Map<string, number>();
    for (const { stream, version } of events) {
      if (version - 1 !== (versions.get(stream) ?? games.get(stream)?.version ?? 0))
        histories.set(stream, []);
      versions.set(stream, version);
    }

    const missing = histories.size > 0 ? await this.log.readStreams<GameEvent>([...histories.keys()]) : [];
    for (const event of missing) histories.get(event.stream)?.push(event);
    return histories;
  }
}
