import { Injectable } from '@nestjs/common';
import { createHash } from 'node:crypto';
import { Credentials } from '#access';
import type { ExportHeader, ExportTrailer } from '#contract';
import { StoredEvents, Texts } from '#event-store';
import { PlayerArchive } from '#players';
import { FORMAT, FORMAT_VERSION, playerDigest, rowDigest } from './format.js';

const LINES_A_CHUNK = 2000;

@Injectable()
export class Exporter {
  constructor(
    private readonly log: StoredEvents,
    private readonly archive: PlayerArchive,
    private readonly texts: Texts,
    private readonly credentials: Credentials,
  ) {}

  /** Players, texts and credentials are read first and held, since they change. Events do not, so they are read as they are sent. */
  async *export(): AsyncGenerator<string> {
    const { head, players } = await this.archive.snapshot();
    const texts = await this.texts.upTo(head.position);
    const credentials = await this.credentials.upTo(head.position);
    const counts = {
      events: head.position,
      players: players.length,
      ...(texts.length > 0 && { texts: texts.length }),
      ...(credentials.length > 0 && { credentials: credentials.length }),
    };
    const digest = createHash('sha256');
    function chunkOf(lines: readonly object[]): string {
      const text = lines.map((line) => `${JSON.stringify(line)}\n`).join('');
      digest.update(text);
      return text;
    }

    yield chunkOf([
      {
        kind: 'header',
        format: FORMAT,
        formatVersion: FORMAT_VERSION,
        ...counts,
      } satisfies ExportHeader,
    ]);
    for await (const page of this.log.pages(head.position))
      yield chunkOf(page.map((event) => ({ kind: 'event', ...event })));
    while (players.length > 0) {
      yield chunkOf(
        players
          .splice(0, LINES_A_CHUNK)
          .map((player) => ({ kind: 'player', ...player, digest: playerDigest(player) })),
      );
    }
    for (const [kind, rows] of [
      ['text', texts],
      ['credential', credentials],
    ] as const) {
      while (rows.length > 0)
        yield chunkOf(rows.splice(0, LINES_A_CHUNK).map((row) => ({ kind, ...row, digest: rowDigest(row) })));
    }

    const trailer: ExportTrailer = { kind: 'trailer', ...counts, head, digest: digest.digest('hex') };
    yield `${JSON.stringify(trailer)}\n`;
  }
}
