import { LRUCache } from 'lru-cache';
import { isDeepStrictEqual } from 'node:util';
import { type Finding, SYSTEM } from '#contract';
import type { EventSchemas, LogReader, StoredEvent } from '#event-store';
import {
  decideAgain,
  evolve,
  forfeiter,
  type Game,
  GAME_CATEGORY,
  type GameEvent,
  gameIdOf,
  replay,
} from '#games';
import { requireNext } from './require-next.js';
import { Roster } from './roster.js';

/** Some 20,000 classic games in play. Any other is folded again from the log when its next event comes. */
const CACHE_SIZE = 2_500_000;

interface Played {
  readonly game: Game;
  readonly version: number;
  readonly at: string;
}

/** Decides every event again, in the order of the log. It finds the first fault of each stream. */
export class RulesCheck {
  private readonly roster = new Roster();
  private readonly games = new LRUCache<string, Played>({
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
    if (this.faulty.has(stream)) return unpaid;

    const before = isGame(stream)
      ? (this.games.get(stream) ?? (await this.foldAgain(stream, version - 1)))
      : undefined;
    try {
      if (isGame(stream)) this.play(before, event);
      else this.roster.play(event);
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

  private play(before: Played | undefined, stored: StoredEvent): void {
    const { stream, version, at } = stored;
    const event = this.schemas.upcast<GameEvent>(stored);
    const owed = this.owed?.events;
    this.owed = undefined;
    requireNext(before, event);

    const [expected, ...rest] = owed ?? decideAgain(before?.game, event, String(stored.actor));
    if (!expected) throw new Error(`No command by ${String(stored.actor)} gives that event here.`);
    if (expected.type !== event.type || !isDeepStrictEqual(expected.data, event.data)) {
      throw new Error(`The rules give ${expected.type} ${JSON.stringify(expected.data)}.`);
    }

    const game = evolve(before?.game, event);
    if (game.id !== gameIdOf(stream)) throw new Error('It names another game.');
    if (event.type === 'GameCreated' || event.type === 'PlayerJoined')
      this.roster.requireRegistered(event.data.playerId);
    if (stored.actor === SYSTEM) this.roster.requireDeparted(forfeiter(game, event));

    if (rest.length > 0) this.owed = { after: stored, events: rest };
    if (game.status === 'waiting' || game.status === 'playing') this.games.set(stream, { game, version, at });
    else this.games.delete(stream);
  }

  /** These events have been checked, unless the one after them has a wrong version, which is then found. */
  private async foldAgain(stream: string, events: number): Promise<Played | undefined> {
    const history = events > 0 ? await this.log.readStream<GameEvent>(stream, 0, events) : [];
    try {
      const [game, last] = [replay(history), history.at(-1)];
      return game && last && { game, version: last.version, at: last.at };
    } catch {
      return undefined;
    }
  }

  private fault({ stream, position, type }: StoredEvent, why: string): Finding {
    this.faulty.add(stream);
    const message = `${type} at position ${position}, in ${stream}, breaks the rules. ${why}`;
    return {
      kind: 'finding',
      layer: 'rules',
      position,
      game: isGame(stream) ? gameIdOf(stream) : undefined,
      message,
    };
  }
}

function isGame(stream: string): boolean {
  return stream.startsWith(`${GAME_CATEGORY}-`);
}
