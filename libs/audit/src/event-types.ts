import { applyDecorators, Injectable } from '@nestjs/common';
import { ApiProperty } from '@nestjs/swagger';
import { IsOptional, Matches } from 'class-validator';
import { Aggregates, StoredEvents } from '#event-store';
import { asWord, InvalidRequest, Normalise } from '#http';

export function IsTypeList(): PropertyDecorator {
  const expected = 'an event type, or up to 50 with commas between them, like GameVoided,GameUnvoided';
  return applyDecorators(
    ApiProperty({ description: `Only events with this: ${expected}.` }),
    Normalise((text) =>
      asWord(text)
        .split(/[\s,]+/)
        .filter(Boolean)
        .join(),
    ),
    IsOptional(),
    Matches(/^\w{1,100}(,\w{1,100}){0,49}$/, { message: `$property must be ${expected}` }),
  );
}

@Injectable()
export class EventTypes {
  constructor(
    private readonly log: StoredEvents,
    private readonly aggregates: Aggregates,
  ) {}

  /** Silence must never be the answer to a misspelling. The log may have types that only a newer release knows. */
  async namedBy(list: string | undefined): Promise<string[] | undefined> {
    const [types, known] = [list?.split(','), this.aggregates.eventTypes];
    for (const type of types ?? []) {
      if (known.some((name) => asWord(name) === type)) continue;
      if ((await this.log.search({ types: [type], limit: 1 })).length === 0)
        throw InvalidRequest.of('type', `must be one of: ${known.sort().join(', ')}`);
    }
    return types;
  }
}
