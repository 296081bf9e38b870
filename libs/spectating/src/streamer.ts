import { Injectable, Logger } from '@nestjs/common';
import type { GameUpdate } from '#contract';
import { giveWay, LogReader } from '#event-store';
import { GameClock, gameView, playersOf } from '#games';
import { type EventStream, frame } from '#http';
import { PlayerDirectory } from '#players';
import { Broadcaster } from './broadcaster.js';
import { GameStateCache } from './game-state-cache.js';
import type { StartingPoint } from './starting-points.js';
import { Spectator } from './spectator.js';
import { idIn, topicsOf, updateJson } from './topics.js';

/** Takes one reader from their starting point into the present. */
@Injectable()
export class Streamer {
  constructor(
    private readonly broadcaster: Broadcaster,
    private readonly log: LogReader,
    private readonly players: PlayerDirectory,
    private readonly clock: GameClock,
  ) {}

  /** It subscribes before it reads the past, so that no event falls between the two. But after the opening, which may take any time. */
  async serve(start: StartingPoint, stream: EventStream): Promise<void> {
    const spectator = new Spectator(stream, start.cursor);
    try {
      await this.open(start, stream);
      if (!stream.isOpen) return;
      this.broadcaster.subscribe(start.topic, spectator);
      if (start.countsPositions) stream.bookmark = () => spectator.placeAt(this.broadcaster.position);
      await this.catchUp(start, spectator);
      spectator.goLive();
    } catch (error) {
      new Logger(Streamer.name).warn(`A stream is ended, to be resumed: ${String(error)}`);
      stream.end();
    }
  }

  /** Only the last message has an id: a reader who is cut off before it must begin again. */
  private async open({ opening, cursor }: StartingPoint, stream: EventStream): Promise<void> {
    let heldBack: string | undefined;
    for await (const games of opening) {
      if (!stream.isOpen) return;
      const names = await this.players.rememberedNamesOf(games.flatMap(playersOf));
      for (const game of games) {
        if (heldBack) await stream.write(frame(undefined, heldBack)).then(giveWay);
        heldBack = JSON.stringify({
          event: null,
          game: gameView(game, names, this.clock.now()),
        } satisfies GameUpdate);
      }
    }
    await stream.write(frame(cursor, heldBack));
  }

  private async catchUp(start: StartingPoint, spectator: Spectator): Promise<void> {
    const states = new GameStateCache(this.log);
    for await (const page of start.past()) {
      if (!spectator.stream.isOpen) return;
      const steps = (await states.follow(page)).filter((step) => topicsOf(step).includes(start.topic));
      const names = await this.players.rememberedNamesOf(steps.flatMap(({ game }) => playersOf(game)));

      for (const step of steps) {
        const id = idIn(start.topic, step);
        await spectator.sendPast({ id, bytes: frame(id, updateJson(step, names)) });
        await giveWay();
      }
    }
  }
}
