import { Injectable, Logger } from '@nestjs/common';
import type { GameUpdate } from '#contract';
import { BY_STREAM, Cache, Feed, giveWay, LogReader } from '#event-store';
import { type Game, GameClock, gameView, isUnfinished, playersOf } from '#games';
import { type EventStream, frame, type StreamPlace, Unavailable } from '#http';
import { PlayerDirectory } from '#players';
import { Broadcaster } from './broadcaster.js';
import { type Step, stepsOf } from './game-state-cache.js';
import type { GameKey, Opening, StartingPoint } from './starting-points.js';
import { Spectator } from './spectator.js';
import { idIn, topicsOf, updateJson } from './topics.js';

/**
 * Takes one reader from their starting point into the present, a page in each turn. What a reader has no room for is
 * dropped and read again, so one who waits, or does not read, holds no page.
 */
@Injectable()
export class Streamer {
  /** Games as they were where a page ended, by stream and version. */
  private readonly pageEnds: Cache<Game>;

  constructor(
    private readonly broadcaster: Broadcaster,
    private readonly log: LogReader,
    private readonly players: PlayerDirectory,
    private readonly clock: GameClock,
    feed: Feed,
  ) {
    this.pageEnds = new Cache<Game>(feed, BY_STREAM);
  }

  /** It subscribes before it reads the past, so that no event falls between the two. But after the opening, which may take any time. */
  async serve(start: StartingPoint, stream: EventStream, place: StreamPlace): Promise<void> {
    const { topic, from } = start;
    try {
      if (typeof from === 'number') stream.push([frame(from)]);
      const cursor = typeof from === 'number' ? from : await this.open(from, stream, place);
      if (!stream.isOpen) return;

      const spectator = new Spectator(stream, cursor, place.readerId);
      this.broadcaster.subscribe(topic, spectator);
      if (start.countsPositions)
        stream.bookmark = () => spectator.placeAt(this.broadcaster.positionOf(topic));
      for (let next: number | undefined = cursor; next !== undefined;) {
        const after: number = next;
        await stream.untilRoom();
        next = await place.inTurn(() => this.sendPage(start, after, spectator));
      }
      spectator.goLive();
    } catch (error) {
      if (!(error instanceof Unavailable))
        new Logger(Streamer.name).warn(`A stream is ended, to be resumed: ${String(error)}`);
      stream.end();
    }
  }

  /** Resolves with the cursor. Only the last message has it as its id: a reader who is cut off before that must begin again. */
  private async open(opening: Opening, stream: EventStream, place: StreamPlace): Promise<number> {
    let cursor: number | undefined;
    let last: GameKey | undefined;
    let heldBack: Buffer | undefined;

    const sendPage = async (): Promise<number | undefined> => {
      const page = await opening(last);
      cursor ??= page.cursor;
      const names = await this.players.rememberedNamesOf(page.games.flatMap(playersOf));
      for (const game of page.games) {
        await giveWay();
        if (!stream.hasRoom) return undefined;
        if (heldBack) stream.push([frame(undefined, String(heldBack))]);
        const update: GameUpdate = { event: null, game: gameView(game, names, this.clock.now()) };
        [heldBack, last] = [Buffer.from(JSON.stringify(update)), { createdAt: game.createdAt, id: game.id }];
      }
      if (!page.isLast) return undefined;
      stream.push([frame(cursor, heldBack?.toString())]);
      return cursor;
    };

    for (;;) {
      await stream.untilRoom();
      const reached = await place.inTurn(sendPage);
      if (reached !== undefined) return reached;
    }
  }

  /** Resolves with where the next page begins, if there is one. */
  private sendPage(
    { topic, past }: StartingPoint,
    after: number,
    spectator: Spectator,
  ): Promise<number | undefined> {
    return this.pageEnds.fill(async (keep) => {
      const { events, next } = await past(after);
      const steps = await stepsOf(this.log, events, ({ stream, version }) =>
        this.pageEnds.get(`${stream} ${version - 1}`),
      );
      const names = await this.players.rememberedNamesOf(steps.flatMap(({ game }) => playersOf(game)));

      const done: Step[] = [];
      for (const step of steps) {
        await giveWay();
        if (!spectator.stream.hasRoom) break;
        const id = idIn(topic, step);
        if (topicsOf(step).includes(topic))
          spectator.sendPast({ id, bytes: frame(id, updateJson(step, names)) });
        done.push(step);
      }

      for (const [stream, game] of new Map(done.map(({ event, game }) => [event.stream, game])))
        if (isUnfinished(game)) keep(`${stream} ${game.version}`, game);
      if (done.length === steps.length) return next;
      const last = done.at(-1);
      return last ? idIn(topic, last) : after;
    });
  }
}
