import { Injectable } from '@nestjs/common';
import { Cache, Feed, giveWay, idOf, LogReader, streamOf } from '#event-store';
import { SharedClock } from '#uptime';
import { type GroupEvent, GroupNotFound } from './domain/group.js';
import { stands, type Timeline } from './domain/timeline.js';
import { GROUP, readGroupId } from './group.repository.js';

/** In events and the ids in them: about 60 MB. */
const CACHE_SIZE = 1_000_000;

const GROUPS_A_READ = 50;

/** The groups' pasts, read from the log itself, so that they are never behind it. A node reads each event once. */
@Injectable()
export class Timelines {
  private readonly cache: Cache<Timeline>;

  constructor(
    private readonly log: LogReader,
    private readonly clock: SharedClock,
    feed: Feed,
  ) {
    this.cache = new Cache(feed, {
      maxSize: CACHE_SIZE,
      sizeCalculation: (timeline) =>
        timeline.reduce((size, { data }) => size + 5 + ('players' in data ? data.players.length : 0), 1),
    });
  }

  /** A deleted group is still found for a period that has ended. */
  async require(
    text: string,
    { evenDeleted = false, to }: { evenDeleted?: boolean; to?: string } = {},
  ): Promise<Timeline> {
    const id = readGroupId(text);
    const timeline = (await this.of([id])).get(id);
    const hasEnded = to !== undefined && Date.parse(to) <= this.clock.now();
    if (!timeline || !(stands(timeline) || evenDeleted || hasEnded)) throw new GroupNotFound();
    return timeline;
  }

  /** Of every group that there has been, by id, the first made first. */
  async all(): Promise<Map<string, Timeline>> {
    return this.of((await this.log.streamsOf(GROUP.category)).map((stream) => idOf(GROUP, stream)));
  }

  /** An id that no group has is left out. */
  of(ids: readonly string[]): Promise<Map<string, Timeline>> {
    return this.cache.fill(async (keep) => {
      const timelines = new Map<string, Timeline>();
      for (let start = 0; start < ids.length; start += GROUPS_A_READ) {
        if (start > 0) await giveWay();
        const streams = ids.slice(start, start + GROUPS_A_READ).map((id) => streamOf(GROUP, id));
        const known = new Map(streams.map((stream) => [stream, this.cache.get(stream) ?? []]));
        const added = await this.log.readAfter<GroupEvent>(
          new Map([...known].map(([stream, { length }]) => [stream, length])),
        );

        for (const [stream, before] of known) {
          const timeline = before.concat(added.filter((event) => event.stream === stream));
          if (timeline.length > before.length) keep(stream, timeline);
          if (timeline.length > 0) timelines.set(idOf(GROUP, stream), timeline);
        }
      }
      return timelines;
    });
  }
}
