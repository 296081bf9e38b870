import { Injectable } from '@nestjs/common';
import type { AsStored, Logged, NewEvent, Recorded } from './events.js';

/** Turns the data of one schema version into that of the next. */
export type Upcaster = (data: never) => object;

/** The oldest schema version in which this data means what it means today. */
type VersionNeeded = (data: never) => number;

/** Every event type starts at schema version 1, and each of its upcasters adds one. */
@Injectable()
export class EventSchemas {
  private readonly upcasters = new Map<string, readonly Upcaster[]>();
  private readonly versionsNeeded = new Map<string, VersionNeeded>();

  /** With `versionNeeded`, an older node can still read those events that say nothing new. */
  register(type: string, upcasters: readonly Upcaster[], versionNeeded?: VersionNeeded): void {
    this.upcasters.set(type, upcasters);
    if (versionNeeded) this.versionsNeeded.set(type, versionNeeded);
  }

  versionToStore({ type, data }: NewEvent): number {
    return this.versionsNeeded.get(type)?.(data as never) ?? this.currentVersion(type);
  }

  private currentVersion(type: string): number {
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

  upcastAtPosition<Event extends NewEvent>(stored: AsStored): Logged<Event> {
    return Object.assign(this.upcast<Event>(stored), { position: stored.position });
  }
}
