import { Injectable } from '@nestjs/common';
import { KeyRepository } from '#access';
import { COMPUTER_ID, COMPUTER_NAME, type Provenance, readId } from '#contract';
import { type StoredEvent, Texts } from '#event-store';
import { principalOf } from '#principal';
import { PlayerDirectory } from './player-directory.js';

/** Joins to events what the log leaves out: the names of those who caused them, and their notes. */
@Injectable()
export class Provenances {
  constructor(
    private readonly players: PlayerDirectory,
    private readonly keys: KeyRepository,
    private readonly texts: Texts,
  ) {}

  async of(events: readonly StoredEvent[]): Promise<Provenance[]> {
    const actors = events.map(({ actor }) => principalOf(String(actor)));
    const player = await this.players.refsOf(events.map(({ actor }) => readId(String(actor)) ?? null));
    const keys = await this.keys.namesOf(actors.map((by) => (by.kind === 'admin' && by.keyId) || ''));
    const notes = await this.texts.read(events);

    return events.map(({ position, actor, requestId }, index) => ({
      position,
      actor,
      actorName: actor === COMPUTER_ID ? COMPUTER_NAME : (player(String(actor)).name ?? keys[index] ?? null),
      ...(player(String(actor)).bot && { actorIsBot: true }),
      requestId,
      note: notes[index] ?? null,
    }));
  }
}
