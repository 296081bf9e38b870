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

  /** As the log spells them. Silence must never be the answer to a misspelling. A damaged log may have types that nobody knows. */
  async namedBy(list: string | undefined): Promise<string[] | undefined> {
    if (list === undefined) return undefined;
    const [known, spelt] = [this.aggregates.eventTypes, [] as string[]];
    for (const type of list.split(',')) {
      const name =
        known.find((each) => asWord(each) === type) ??
        (await this.log.search({ types: [type], limit: 1 }))[0]?.type;
      if (!name) throw InvalidRequest.of('type', `must be one of: ${known.sort().join(', ')}`);
      spelt.push(name);
    }
    return spelt;
  }
}
