import { Injectable } from '@nestjs/common';
import { createHash } from 'node:crypto';
import type { ExportHeader, ExportTrailer } from '#contract';
import { StoredEvents } from '#event-store';
import { PlayerArchive } from '#players';
import { FORMAT, FORMAT_VERSION, playerDigest } from './format.js';

const PLAYERS_A_CHUNK = 2000;

@Injectable()
export class Exporter {
  constructor(
    private readonly log: StoredEvents,
    private readonly archive: PlayerArchive,
  ) {}

  /** The players are read first and held, since they change. Events do not, so they are read as they are sent. */
  async *export(): AsyncGenerator<string> {
    const { head, players } = await this.archive.snapshot();
    const counts = { events: head.position, players: players.length };
    const digest = createHash('sha256');
    function chunkOf(lines: readonly object[]): string {
      const text = lines.map((line) => `${JSON.stringify(line)}\n`).join('');
      digest.update(text);
      return text;
    }

    yield chunkOf([
      { kind: 'header', format: FORMAT, formatVersion: FORMAT_VERSION, ...counts } satisfies ExportHeader,
    ]);
    for await (const page of this.log.pages(head.position))
      yield chunkOf(page.map((event) => ({ kind: 'event', ...event })));
    while (players.length > 0) {
      yield chunkOf(
        players
          .splice(0, PLAYERS_A_CHUNK)
          .map((player) => ({ kind: 'player', ...player, digest: playerDigest(player) })),
      );
    }
    const trailer: ExportTrailer = { kind: 'trailer', ...counts, head, digest: digest.digest('hex') };
    yield `${JSON.stringify(trailer)}\n`;
  }
}
