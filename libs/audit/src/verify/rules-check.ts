import { LRUCache } from 'lru-cache';
import { isDeepStrictEqual } from 'node:util';
import type { Finding } from '#contract';
import type { EventSchemas, LogReader, Recorded, StoredEvent } from '#event-store';
import { decideAgain, evolve, type Game, GAME_CATEGORY, type GameEvent, gameIdOf, replay } from '#games';

/** Some 20,000 classic games in play. Any other is folded again from the log when its next event comes. */
const CACHE_SIZE = 2_500_000;

/** Plays every game again, in the order of the log. It finds the first fault of each. */
export class RulesCheck {
  private readonly games = new LRUCache<string, Game>({
    maxSize: CACHE_SIZE,
    sizeCalculation: ({ version }) => 100 + version,
  });
  private readonly faulty = new Set<string>();
  /** What the last command must also have recorded, right after the event that is named. */
  private owed?: { after: StoredEvent; events: GameEvent[] };

  constructor(
    private readonly log: LogReader,
    private readonly schemas: EventSchemas,
  ) {}

  async next(event: StoredEvent): Promise<Finding | undefined> {
    const { stream, version } = event;
    const unpaid = this.owed?.after.stream === stream ? undefined : this.end();
    if (!stream.startsWith(`${GAME_CATEGORY}-`) || this.faulty.has(stream)) return unpaid;

    const cached = this.games.get(stream);
    const earlier =
      cached || version <= 1 ? [] : await this.log.readStream<GameEvent>(stream, 0, version - 1);
    try {
      const game = this.play(cached ?? replay(earlier), event);
      if (game.status === 'waiting' || game.status === 'playing') this.games.set(stream, game);
      else this.games.delete(stream);
      return unpaid;
    } catch (error) {
      return unpaid ?? this.fault(event, (error as Error).message);
    }
  }

  end(): Finding | undefined {
    const { after, events: [missing] = [] } = this.owed ?? {};
    this.owed = undefined;
    return (
      after && missing && this.fault(after, `The rules follow it with ${missing.type}, and the log does not.`)
    );
  }

  private play(game: Game | undefined, stored: StoredEvent): Game {
    const event = this.schemas.upcast<GameEvent>(stored);
    const owed = this.owed?.events;
    this.owed = undefined;
    requireInPlace(game, event);

    const [expected, ...rest] = owed ?? decideAgain(game, event, String(stored.actor));
    if (!expected) throw new Error(`No command by ${String(stored.actor)} gives that event here.`);
    if (expected.type !== event.type || !isDeepStrictEqual(expected.data, event.data)) {
      throw new Error(`The rules give ${expected.type} ${JSON.stringify(expected.data)}.`);
    }
    if (rest.length > 0) this.owed = { after: stored, events: rest };
    return evolve(game, event);
  }

  private fault({ stream, position, type }: StoredEvent, why: string): Finding {
    const game = gameIdOf(stream);
    this.faulty.add(stream);
    return {
      kind: 'finding',
      layer: 'rules',
      position,
      game,
      message: `Game ${game} breaks the rules with ${type} at position ${position}. ${why}`,
    };
  }
}

function requireInPlace(game: Game | undefined, event: Recorded<GameEvent>): void {
  const expected = (game?.version ?? 0) + 1;
  if (event.version !== expected)
    throw new Error(`It has version ${event.version}, where ${expected} is due.`);
  if (event.type === 'GameCreated' && event.data.gameId !== gameIdOf(event.stream))
    throw new Error('It names another game.');
}
