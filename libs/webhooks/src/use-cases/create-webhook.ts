import { Body, Controller, Post } from '@nestjs/common';
import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { ApiProperty, ApiSchema } from '@nestjs/swagger';
import { IsIn, IsInt, IsOptional, IsString, Max, Min } from 'class-validator';
import { v7 as uuidv7 } from 'uuid';
import { MAX_WEBHOOKS, type NewWebhook, WEBHOOK_FORMATS, WEBHOOK_TYPES, type WebhookFormat } from '#contract';
import { EventStore, IdempotencyKeyReused, RowRefused } from '#event-store';
import { asWord, CurrentCaller, Endpoint, InvalidRequest, IsList, Normalise, Route } from '#http';
import type { Caller } from '#principal';
import { newSecret, Sender } from '../delivery/sender.js';
import { shownUrl } from '../domain/passwords.js';
import { createWebhook } from '../domain/webhook.js';
import { Endpoints } from '../endpoints.js';
import { WebhookRepository } from '../webhook.repository.js';

function asWebUrl(text: string): string | false {
  const url = /^\s*https?:\/\/\S+\s*$/i.test(text) && URL.canParse(text.trim()) && new URL(text.trim());
  return url && url.href.length <= 2000 && url.href;
}

@ApiSchema({ name: 'WebhookRequest' })
class WebhookBody {
  @ApiProperty({
    description:
      'Where each event is posted. A user and password in it are sent as Basic authentication, and only the database and its backups hold the password.',
    example: 'https://bot.example/fourfold',
  })
  @Normalise(asWebUrl)
  @IsString({
    message: '$property must be an http or https URL of up to 2,000 characters',
  })
  url!: string;

  @ApiProperty({
    description: 'A chat gets a sentence and a link. By default `standard`.',
    enum: WEBHOOK_FORMATS,
  })
  @IsOptional()
  @Normalise(asWord)
  @IsIn(WEBHOOK_FORMATS)
  format?: WebhookFormat;

  @IsOptional()
  @IsList({
    description: `Types of event. By default ${WEBHOOK_TYPES.join(', ')}.`,
    items: { type: 'string' },
    most: 50,
    noun: 'types of event',
    fits: (type) => typeof type === 'string',
  })
  types?: string[];

  @ApiProperty({ description: 'The position after which it begins. By default, the end of the log.' })
  @IsOptional()
  @IsInt()
  @Min(0)
  @Max(Number.MAX_SAFE_INTEGER)
  after?: number;
}

class TooManyWebhooks extends Error {
  readonly code = 'too-many-webhooks';
  override readonly message = `There are ${MAX_WEBHOOKS} webhooks already. Delete one first.`;
}

export class CreateWebhook extends Command<NewWebhook> {
  constructor(
    readonly caller: Caller,
    readonly request: WebhookBody,
  ) {
    super();
  }
}

@CommandHandler(CreateWebhook)
export class CreateWebhookHandler implements ICommandHandler<CreateWebhook> {
  constructor(
    private readonly webhooks: WebhookRepository,
    private readonly endpoints: Endpoints,
    private readonly sender: Sender,
    private readonly store: EventStore,
  ) {}

  async execute({ caller, request }: CreateWebhook): Promise<NewWebhook> {
    const { position: head } = await this.store.reader.head();
    const { url, after = head } = request;
    const format = request.format ?? 'standard';
    const [id, types] = [uuidv7(), request.types ? this.spelt(request.types) : WEBHOOK_TYPES];
    const refusal = this.sender.whyRefused(new URL(url));
    if (refusal) throw InvalidRequest.of('url', `is refused: ${refusal}`);
    if (after > head) throw InvalidRequest.of('after', `is beyond the last event, ${head}`);

    // The URL stays out of the fingerprint, from which it could be guessed.
    const { state } = await this.webhooks
      .create(
        id,
        caller,
        { command: 'CreateWebhook', types: request.types && types, after: request.after },
        () => ({
          events: createWebhook({ webhookId: id, types, after }),
          rows: [this.endpoints.add({ id, url, format, types, secret: newSecret() }, after)],
        }),
      )
      .catch((error: unknown) => {
        throw error instanceof RowRefused ? new TooManyWebhooks() : error;
      });
    const stored = await this.endpoints.withSecret(state.webhookId);
    if (stored.url !== url || stored.format !== format) throw new IdempotencyKeyReused();
    return { ...stored, url: shownUrl(url) };
  }

  /** As the log spells them, and each once. */
  private spelt(types: readonly string[]): string[] {
    const known = this.store.aggregates.eventTypes.sort();
    const wanted = types.map(asWord);
    const unknown = wanted.find((type) => !known.map(asWord).includes(type));
    if (unknown !== undefined)
      throw InvalidRequest.of(
        'types',
        `has "${unknown.slice(0, 40).replace(/\W/g, '?')}", and must have only: ${known.join(', ')}`,
      );
    return known.filter((type) => wanted.includes(asWord(type)));
  }
}

@Controller()
export class CreateWebhookRoute extends Route {
  @Post('v1/admin/webhooks')
  @Endpoint({
    summary: 'Add a webhook',
    description:
      'Only a repeat with the same `Idempotency-Key` shows the secret again. A URL whose address may not be called is `invalid-request`.',
    access: 'admin',
    status: 201,
    reply: { description: 'The webhook, with the secret that signs its messages.', schema: 'NewWebhook' },
    problems: ['webhook-not-found', 'too-many-webhooks', 'too-large', 'idempotency-key-reused'],
  })
  createWebhook(@CurrentCaller() caller: Caller, @Body() body: WebhookBody): Promise<NewWebhook> {
    return this.commands.execute(new CreateWebhook(caller, body));
  }
}
