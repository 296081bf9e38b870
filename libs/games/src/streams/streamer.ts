import { Injectable, Logger } from '@nestjs/common';
import type { GameUpdate } from '#contract';
import { LogReader } from '#event-store';
import { type EventStream, frame } from '#http';
import { PlayerDirectory } from '#players';
import { gameView, playersOf } from '../game-view.js';
import { GameClock } from '../game-clock.js';
import { Broadcaster } from './broadcaster.js';
import type { Feed } from './feeds.js';
import { Narrator } from './narrator.js';
import { Subscription } from './subscription.js';
import { idIn, topicsOf, updateJson } from './topics.js';

/** Takes one reader from the start of their feed into the present. */
@Injectable()
export class Streamer {
  constructor(
    private readonly broadcaster: Broadcaster,
    private readonly log: LogReader,
    private readonly players: PlayerDirectory,
    private readonly clock: GameClock,
  ) {}

  /** It subscribes before it reads the past, so that no event falls between the two. */
  async serve(feed: Feed, stream: EventStream): Promise<void> {
    const subscription = new Subscription(stream, feed.cursor);
    this.broadcaster.subscribe(feed.topic, subscription);
    try {
      await this.open(feed, stream);
      if (feed.countsPositions) stream.bookmark = () => subscription.placeAt(this.broadcaster.position);
      await this.catchUp(feed, subscription);
      subscription.goLive();
    } catch (error) {
      new Logger(Streamer.name).warn(`A stream is ended, to be resumed: ${String(error)}`);
      stream.end();
    }
  }

  /** Only the last message has an id: a reader who is cut off before it must begin again. */
  private async open({ opening, cursor }: Feed, stream: EventStream): Promise<void> {
    if (opening.length === 0) return stream.write(frame(cursor));

    const names = await this.players.rememberedNamesOf(opening.flatMap(playersOf));
    for (const game of opening) {
      const update: GameUpdate = { event: null, game: gameView(game, names, this.clock.now()) };
      await stream.write(frame(game === opening.at(-1) ? cursor : undefined, JSON.stringify(update)));
    }
  }

  private async catchUp(feed: Feed, subscription: Subscription): Promise<void> {
    const narrator = new Narrator(this.log);
    for await (const page of feed.past()) {
      if (!subscription.stream.isOpen) return;
      const steps = (await narrator.follow(page)).filter((step) => topicsOf(step).includes(feed.topic));
      const names = await this.players.rememberedNamesOf(steps.flatMap(({ game }) => playersOf(game)));

      for (const step of steps) {
        const id = idIn(feed.topic, step);
        await subscription.sendPast({ id, bytes: frame(id, updateJson(step, names)) });
      }
    }
  }
}
