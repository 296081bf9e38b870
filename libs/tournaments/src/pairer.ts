import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { createRequire } from 'node:module';
import { Piscina } from 'piscina';
import { ADMIN } from '#principal';
import type { NewPairing } from './domain/events.js';
import { pairNextRound } from './domain/pairing/next-round.js';
import { canAdvance } from './domain/rounds.js';
import type { Tournament } from './domain/tournament.js';

/** Pairs on a thread of its own, so that a large round holds up no move and no other tournament. None runs while unused. */
@Injectable()
export class Pairer implements OnApplicationShutdown {
  private readonly threads = new Piscina({
    // A worker needs the compiled file, also when this module runs from source in a test.
    filename: createRequire(import.meta.url).resolve('#pairing-worker'),
    minThreads: 0,
    maxThreads: 4,
    idleTimeout: 60_000,
    recordTiming: false,
  });

  async pairNextRound(tournament: Tournament | undefined): Promise<NewPairing[]> {
    if (!tournament || !canAdvance(tournament, ADMIN)) return [];
    // Only a Swiss's round is a search.
    const { terms, pairings, rounds } = tournament;
    if (terms.format !== 'swiss' || pairings.length === rounds) return pairNextRound(tournament);
    return JSON.parse((await this.threads.run(JSON.stringify(tournament))) as string) as NewPairing[];
  }

  onApplicationShutdown(): Promise<void> {
    return this.threads.destroy();
  }
}
