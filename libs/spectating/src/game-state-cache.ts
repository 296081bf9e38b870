import {
  BY_STREAM,
  Cache,
  emptyFold,
  extendInTurns,
  type Feed,
  type LogReader,
  type Recorded,
} from '#event-store';
import { evolve, GAME, type Game, type GameEvent, isUnfinished } from '#games';

export type StreamEvent = Recorded<GameEvent> & { readonly position?: number };

/** An event, and its game as of that event. */
export interface Step {
  readonly event: StreamEvent;
  readonly game: Game;
}

/** Follows games through their events. It reads the log only for the events that it has missed. */
export class GameStateCache {
  private readonly games: Cache<Game>;

  constructor(
    private readonly log: LogReader,
    feed?: Feed,
  ) {
    this.games = new Cache<Game>(feed, BY_STREAM);
  }

  /** The events must be in order. */
  follow(events: readonly StreamEvent[]): Promise<Step[]> {
    return this.games.fill(async (keep) => {
      const steps = await stepsOf(this.log, events, ({ stream }) => this.games.get(stream));
      const latest = new Map(steps.map(({ event, game }) => [event.stream, game]));
      for (const [stream, game] of latest) if (isUnfinished(game)) keep(stream, game);
      // Last, since nothing is kept after a deletion.
      for (const [stream, game] of latest) if (!isUnfinished(game)) this.games.delete(stream);
      return steps;
    });
  }
}

/** `known` is asked about each stream's first event here, for its game as of any earlier version. */
export async function stepsOf(
  log: LogReader,
  events: readonly StreamEvent[],
  known: (first: StreamEvent) => Game | undefined,
): Promise<Step[]> {
  const games = new Map<string, Game | undefined>();
  for (const event of events) if (!games.has(event.stream)) games.set(event.stream, known(event));
  const gaps = gapsIn(events, games);
  const histories = gaps.size > 0 ? await log.readStreams<GameEvent>(gaps) : undefined;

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
  return steps;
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
