import { Injectable } from '@nestjs/common';
import { type AsStored, isInCategory, type Logged, type NewEvent, type Recorded } from './core/events.js';
import type { Aggregate, EventSchema } from './core/aggregate.js';
import { RECEIPT } from './core/receipt.js';

/** The registry of aggregates, and so of their events' schemas. */
@Injectable()
export class Aggregates {
  readonly all: Aggregate[] = [RECEIPT];

  register(aggregate: Aggregate): void {
    const prefix = `${aggregate.category}-`;
    const clash = this.all.find(
      ({ category }) => isInCategory(prefix, category) || `${category}-`.startsWith(prefix),
    );
    if (!clash) this.all.push(aggregate);
    else if (clash !== aggregate)
      throw new Error(`A stream could be both a ${clash.category} and a ${aggregate.category}.`);
  }

  of(stream: string): Aggregate | undefined {
    return this.all.find(({ category }) => isInCategory(stream, category));
  }

  get eventTypes(): string[] {
    return this.all.flatMap(({ schemas }) => Object.keys(schemas));
  }

  /** The newest, which new events bear. */
  schemaVersionOf(stream: string, type: string): number {
    return 1 + (this.schemaOf(stream, type).upcasters?.length ?? 0);
  }

  /** The event as today's code expects it. */
  upcast<Event extends NewEvent>(stored: Omit<AsStored, 'position'>): Recorded<Event> {
    const { stream, version, type, schemaVersion, at } = stored;
    const { upcasters = [] } = this.schemaOf(stream, type);
    if (schemaVersion > 1 + upcasters.length) {
      throw new Error(`${type} has schema version ${schemaVersion}, which only a newer Fourfold can read.`);
    }
    const data = upcasters
      .slice(schemaVersion - 1)
      .reduce((older, upcast) => upcast(older as never), stored.data);
    return { stream, version, type, data, at } as Recorded<Event>;
  }

  upcastAtPosition<Event extends NewEvent>(stored: AsStored): Logged<Event> {
    return Object.assign(this.upcast<Event>(stored), { position: stored.position });
  }

  private schemaOf(stream: string, type: string): EventSchema {
    return this.of(stream)?.schemas[type] ?? {};
  }
}
