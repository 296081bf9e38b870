import { Injectable } from '@nestjs/common';
import type { WebhookMessage } from '#contract';
import { EventStore, giveWay, isInCategory, type Logged, type StoredEvent } from '#event-store';
import { eventView, GAME, type Game, type GameEvent, GameRepository, gameView, playersOf } from '#games';
import { PlayerDirectory } from '#players';
import { GameStateCache } from '#spectating';
import { TournamentSentences } from '#tournaments';

export interface Message {
  readonly id: string;
  readonly position: number;
  readonly content: WebhookMessage;
}

/** The event is damaged, or the database is away. */
interface Unwritten {
  readonly position: number;
  readonly cause: unknown;
}

type Telling = Pick<WebhookMessage['data'], 'message' | 'game'>;

/** Turns events into what a receiver gets. */
@Injectable()
export class Messages {
  constructor(
    private readonly store: EventStore,
    private readonly games: GameRepository,
    private readonly players: PlayerDirectory,
    private readonly tournaments: TournamentSentences,
  ) {}

  async *of(page: readonly StoredEvent[]): AsyncGenerator<Message | Unwritten> {
    // If one event spoils this, each is folded alone, so that only its own message fails.
    const games = await this.gamesAsOf(page).catch(() => undefined);

    for (const stored of page) {
      const { position, hash } = stored;
      try {
        const content = await this.write(stored, games ?? (await this.gamesAsOf([stored])));
        // Not its position, which a failover can give to another event.
        yield { id: `msg_${hash.slice(0, 32)}`, position, content };
      } catch (cause) {
        yield { position, cause };
      }
    }
  }

  private async write(stored: StoredEvent, games: Map<number, Game>): Promise<WebhookMessage> {
    await giveWay();
    const event = this.store.aggregates.upcastAtPosition(stored);
    const { type, at: timestamp, position, stream, version, data } = event;
    const telling = await this.tell(event, games.get(position));
    return { type, timestamp, data: { position, stream, version, data, ...telling } };
  }

  /** By position. A game that this node has just ended need not be folded again. */
  private async gamesAsOf(stored: readonly StoredEvent[]): Promise<Map<number, Game>> {
    const events = stored.map((event) => this.store.aggregates.upcastAtPosition(event)).filter(isOfGame);
    const games = new Map<number, Game>();
    for (const { stream, version, position } of events) {
      const game = this.games.remembered(stream);
      if (game?.version === version) games.set(position, game);
    }
    const rest = events.filter(({ position }) => !games.has(position));
    for (const { event, game } of await new GameStateCache(this.store.reader).follow(rest))
      games.set(Number(event.position), game);
    return games;
  }

  private async tell(event: Logged, game: Game | undefined): Promise<Telling> {
    if (!game || !isOfGame(event))
      return { message: (await this.tournaments.of(event)) ?? inWords(event.type) };

    const names = await this.players.rememberedNamesOf(playersOf(game));
    return { message: eventView(event, game, names).message, game: gameView(game, names) };
  }
}

function isOfGame(event: Logged): event is Logged<GameEvent> {
  return isInCategory(event.stream, GAME.category);
}

/** `PlayerSuspended` is "Player suspended." */
function inWords(type: string): string {
  return `${type.replace(/\B[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`)}.`;
}
