import { Injectable } from '@nestjs/common';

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

  upcast(type: string, schemaVersion: number, data: object): object {
    if (schemaVersion > this.currentVersion(type)) {
      throw new Error(`${type} has schema version ${schemaVersion}, which only a newer Fourfold can read.`);
    }
    const pending = this.upcasters.get(type)?.slice(schemaVersion - 1) ?? [];
    return pending.reduce((older, upcast) => upcast(older as never), data);
  }
}
