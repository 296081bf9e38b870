import { Injectable } from '@nestjs/common';
import type { Logged, NewEvent, Recorded } from './events.js';

/** Turns the data of one schema version into that of the next. */
export type Upcaster = (data: never) => object;

/** Every event type starts at schema version 1, and each of its upcasters adds one. */
@Injectable()
export class EventSchemas {
  private readonly upcasters = new Map<string, readonly Upcaster[]>();

  register(type: string, upcasters: readonly Upcaster[]): void {
    this.upcasters.set(type, upcasters);
  }

  currentVersion(type: string): number {
    return 1 + (this.upcasters.get(type)?.length ?? 0);
  }

  /** The event as today's code expects it. */
  upcast<Event extends NewEvent>({
    stream,
    version,
    type,
    schemaVersion,
    data,
    at,
  }: Recorded & { schemaVersion: number }): Recorded<Event> {
    if (schemaVersion > this.currentVersion(type)) {
      throw new Error(`${type} has schema version ${schemaVersion}, which only a newer Fourfold can read.`);
    }
    const pending = this.upcasters.get(type)?.slice(schemaVersion - 1) ?? [];
    const current = pending.reduce((older, upcast) => upcast(older as never), data);
    return { stream, version, type, data: current, at } as Recorded<Event>;
  }

  upcastAtPosition(stored: Logged & { schemaVersion: number }): Logged {
    return Object.assign(this.upcast(stored), { position: stored.position });
  }
}
