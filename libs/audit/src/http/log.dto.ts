import { ApiProperty, ApiSchema } from '@nestjs/swagger';
import { matches } from 'class-validator';
import { type Head, type LogSearchRequest, readHead, type StoredEvent, type VerifyRequest } from '#contract';
import { asWord, CursorField, Field, IntegerField, NUMBER_CURSOR, PageOf, PageQuery, TimeField } from '#http';

const HEX_OR_NULL = { type: String, nullable: true, description: 'In lowercase hex.' };

function WordField(pattern: RegExp, expected: string): PropertyDecorator {
  const fits = (value: unknown): boolean => matches(value as string, pattern);
  return Field(
    { forgive: asWord, fits, expected, schema: { type: 'string' } },
    { description: `Only events with this: ${expected}.` },
  );
}

export class LogSearchQuery extends PageQuery implements LogSearchRequest {
  @IntegerField({
    description: 'Only events after this position.',
    minimum: 0,
    maximum: Number.MAX_SAFE_INTEGER,
  })
  after?: number;

  @WordField(/^[\w-]{1,100}$/, 'a stream (game-ID, player-ID or lobby-TERMS), or the id alone')
  stream?: string;

  @WordField(/^\w{1,100}$/, 'an event type, like GameVoided')
  type?: string;

  @WordField(/^([0-9a-f-]{36}|admin|system)$/, 'the id of a player, admin or system')
  actor?: string;

  @TimeField({ description: 'Only events at or after this time.' })
  from?: string;

  @TimeField({ description: 'Only events before this time.' })
  to?: string;

  @CursorField(NUMBER_CURSOR)
  cursor?: string;
}

@ApiSchema({ name: 'Head' })
export class HeadDto implements Head {
  @ApiProperty({ type: 'integer', description: 'How many events the log has.' }) position!: number;
  @ApiProperty({ description: 'The hash of the last, in lowercase hex.' }) hash!: string;
}

function asHead(input: unknown): Head | false {
  const { position, hash } = input as Partial<Record<string, unknown>>;
  const isPair = ['number', 'string'].includes(typeof position) && typeof hash === 'string';
  return readHead(isPair ? `${String(position)}:${hash}` : typeof input === 'string' ? input : '') ?? false;
}

@ApiSchema({ name: 'VerifyRequest' })
export class VerifyBody implements VerifyRequest {
  @Field(
    {
      forgive: asHead,
      fits: Boolean,
      expected: '{"position": POSITION, "hash": "HASH"} or "POSITION:HASH"',
      schema: { type: HeadDto },
    },
    { description: 'A head that was noted earlier, which the log must still hold.' },
  )
  head?: Head;
}

@ApiSchema({ name: 'StoredEvent' })
class StoredEventDto implements StoredEvent {
  @ApiProperty({ type: 'integer' }) position!: number;
  @ApiProperty() stream!: string;
  @ApiProperty({ type: 'integer' }) version!: number;
  @ApiProperty() type!: string;
  @ApiProperty({ type: 'integer' }) schemaVersion!: number;
  @ApiProperty({ type: 'object', additionalProperties: true }) data!: object;
  @ApiProperty({ format: 'date-time' }) at!: string;
  @ApiProperty({ type: String, nullable: true, description: 'A player’s id, `admin` or `system`.' }) actor!:
    string | null;
  @ApiProperty({ type: String, nullable: true }) requestId!: string | null;
  @ApiProperty(HEX_OR_NULL) keyHash!: string | null;
  @ApiProperty(HEX_OR_NULL) fingerprint!: string | null;
  @ApiProperty({ description: 'Covers every event up to this one. In lowercase hex.' }) hash!: string;
}

@ApiSchema({ name: 'StoredEventPage' })
export class StoredEventPageDto extends PageOf(StoredEventDto) {}
