import { isDeepStrictEqual } from 'node:util';
import { type Finding, readId, SYSTEM } from '#contract';
import {
  type EventSchemas,
  isReceipt,
  type LogReader,
  type Recorded,
  type StoredEvent,
  StreamCache,
} from '#event-store';
import {
  decideAgain,
  evolve,
  forfeiter,
  type Game,
  GAME_CATEGORY,
  type GameEvent,
  gameIdOf,
  isTimeOut,
  isUnfinished,
  LOBBY_CATEGORY,
  replay,
  streamOf,
} from '#games';
import { Lobbies } from './lobbies.js';
import { requireNext } from './require-next.js';
import { Roster } from './roster.js';

interface Played {
  readonly game: Game;
  readonly version: number;
  readonly at: string;
}

/** Decides every event again, in the order of the log. It finds the first fault of each stream. */
export class RulesCheck {
  private readonly roster = new Roster();
  private readonly lobbies = new Lobbies();
  private readonly games = new StreamCache<Played>();
  private readonly faulty = new Set<string>();
  /** What the last command must also have recorded, right after the event that is named, in this stream. */
  private owed?: { after: StoredEvent; stream: string; events: GameEvent[] };
  private previous?: StoredEvent;

  constructor(
    private readonly log: LogReader,
    private readonly schemas: EventSchemas,
  ) {}

  async next(event: StoredEvent): Promise<Finding | undefined> {
    const { stream, version } = event;
    const previous = this.previous;
    this.previous = event;
    const unpaid = this.owed?.stream === stream ? undefined : this.end();
    if (this.faulty.has(stream)) return unpaid;

    const before = isGame(stream)
      ? (this.games.get(stream) ?? (await this.foldAgain(stream, version - 1)))
      : undefined;
    const original = event.type === 'GameCreated' ? await this.originalOf(event) : undefined;
    try {
      if (isGame(stream)) this.play(before, event, original);
      else if (stream.startsWith(`${LOBBY_CATEGORY}-`)) this.lobbies.play(event, previous);
      else if (isReceipt(event)) this.roster.requireRegistered(String(event.actor));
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

  private play(before: Played | undefined, stored: StoredEvent, original: Game | undefined): void {
    const { stream, version, at, actor } = stored;
    const event = this.schemas.upcast<GameEvent>(stored);
    const owed = this.owed?.events;
    this.owed = undefined;
    requireNext(before, event);

    const [expected, ...rest] = owed ?? decideAgain(original ?? before?.game, event, String(actor));
    if (!expected) throw new Error(`No command by ${String(actor)} gives that event here.`);
    if (expected.type !== event.type || !isDeepStrictEqual(expected.data, event.data)) {
      throw new Error(`The rules give ${expected.type} ${JSON.stringify(expected.data)}.`);
    }

    const game = evolve(before?.game, event);
    if (game.id !== gameIdOf(stream)) throw new Error('It names another game.');
    if (event.type === 'GameCreated' || (event.type === 'PlayerJoined' && !game.computer))
      this.roster.requireRegistered(event.data.playerId);
    if (actor === SYSTEM && !isTimeOut(event)) this.roster.requireDeparted(forfeiter(game, event));

    const owedIn = rest[0]?.type === 'RematchOffered' ? streamOf(String(game.rematchOf)) : stream;
    if (rest.length > 0) this.owed = { after: stored, stream: owedIn, events: rest };
    if (isUnfinished(game)) this.games.set(stream, { game, version, at });
    else this.games.delete(stream);
  }

  /** The game of which this is a rematch. Whether it was over by then shows when the event that points here is folded. */
  private async originalOf({ data }: StoredEvent): Promise<Game | undefined> {
    const id = readId(String((Object(data) as { rematchOf?: unknown }).rematchOf));
    return id ? tryToReplay(await this.log.readStream<GameEvent>(streamOf(id))) : undefined;
  }

  /** These events have been checked, unless the one after them has a wrong version, which is then found. */
  private async foldAgain(stream: string, events: number): Promise<Played | undefined> {
    const history = events > 0 ? await this.log.readStream<GameEvent>(stream, 0, events) : [];
    const [game, last] = [tryToReplay(history), history.at(-1)];
    return game && last && { game, version: last.version, at: last.at };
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

function tryToReplay(history: readonly Recorded<GameEvent>[]): Game | undefined {
  try {
    return replay(history);
  } catch {
    return undefined;
  }
}

function isGame(stream: string): boolean {
  return stream.startsWith(`${GAME_CATEGORY}-`);
}
