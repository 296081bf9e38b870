import { Injectable, Logger, type OnApplicationShutdown } from '@nestjs/common';
import { type AsStored, EventStore, isInCategory, Pacer } from '#event-store';
import { GAME, type GameEvent, playersOf } from '#games';
import { EventStreams, frame } from '#http';
import { PlayerDirectory } from '#players';
import { Audience } from './audience.js';
import { GameStateCache, type Step } from './game-state-cache.js';
import type { Message, Spectator } from './spectator.js';
import { idIn, topicsOf, updateJson } from './topics.js';

/** A player is told of a move at once. Only after a batch of so many events does the next gather, for fewer writes. */
const BUSY = { events: 8, gatherMs: 4 };

/**
 * Turns the feed into messages. An event is folded and written out once, however many follow it, so the database
 * does the same work for one stream as for thousands.
 */
@Injectable()
export class Broadcaster implements OnApplicationShutdown {
  /** Every event up to here has been handed to its audiences. */
  private position = 0;
  private readonly audiences = new Map<string, Audience>();
  private readonly pacer = new Pacer(() => this.step());
  private readonly states: GameStateCache;
  private pending: AsStored[] = [];
  private gathersUntil = 0;

  constructor(
    private readonly store: EventStore,
    private readonly players: PlayerDirectory,
    private readonly streams: EventStreams,
  ) {
    this.states = new GameStateCache(store.reader, store.feed);
    store.feed.onEvents((events) => this.take(events));
    store.feed.onLoss(() => this.startAgain());
  }

  /** It gets each event of the topic that commits from now on, and perhaps some earlier ones. */
  subscribe(topic: string, spectator: Spectator): void {
    if (this.audiences.size === 0) this.store.feed.followClosely(true);
    const audience = this.audiences.get(topic) ?? new Audience();
    this.audiences.set(topic, audience);
    audience.add(spectator);
    spectator.stream.onClose(() => {
      audience.delete(spectator);
      if (audience.isEmpty) this.audiences.delete(topic);
      if (this.audiences.size === 0) this.store.feed.followClosely(false);
    });
  }

  /** All who follow the topic have been offered every event up to here. */
  positionOf(topic: string): number {
    return this.audiences.get(topic)?.isBehind ? 0 : this.position;
  }

  onApplicationShutdown(): Promise<void> {
    return this.pacer.stop();
  }

  private take(events: readonly AsStored[]): void {
    if (this.audiences.size === 0) return;
    this.pending.push(...events.filter(({ stream }) => isInCategory(stream, GAME.category)));
    this.pacer.runWithin(this.gathersUntil - performance.now());
  }

  /** An event that cannot be sent must not be passed over, so all readers are sent away to resume. */
  private async step(): Promise<number> {
    const events = this.pending.splice(0);
    if (events.length >= BUSY.events) this.gathersUntil = performance.now() + BUSY.gatherMs;
    try {
      await this.broadcast(
        await this.states.follow(
          events.map((event) => this.store.aggregates.upcastAtPosition<GameEvent>(event)),
        ),
      );
      this.position = events.at(-1)?.position ?? this.position;
    } catch (error) {
      new Logger(Broadcaster.name).warn(`All streams are ended, to be resumed: ${String(error)}`);
      this.startAgain();
    }
    return Infinity;
  }

  private startAgain(): void {
    [this.pending, this.position] = [[], 0];
    this.streams.endAll();
  }

  private async broadcast(steps: readonly Step[]): Promise<void> {
    const heard = steps.filter((step) => topicsOf(step).some((topic) => this.audiences.has(topic)));
    const names = await this.players.rememberedNamesOf(heard.flatMap(({ game }) => playersOf(game)));

    const byTopic = new Map<string, Message[]>();
    const playersByGame = new Map(heard.map(({ game }) => [game.id, playersOf(game)]));
    for (const step of heard) {
      const json = updateJson(step, names);
      for (const topic of topicsOf(step).filter((candidate) => this.audiences.has(candidate))) {
        const [id, messages] = [idIn(topic, step), byTopic.get(topic) ?? []];
        messages.push({ id, bytes: frame(id, json) });
        byTopic.set(topic, messages);
      }
    }
    for (const [topic, messages] of byTopic)
      this.audiences.get(topic)?.send(messages, playersByGame.get(topic) ?? []);
  }
}
