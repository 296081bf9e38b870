import { Body, Controller, Post } from '@nestjs/common';
import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { ApiProperty, ApiSchema } from '@nestjs/swagger';
import { IsIn, IsOptional, Matches } from 'class-validator';
import { v7 as uuidv7 } from 'uuid';
import { KEY_TOKEN, type NewKey, type Role, ROLES } from '#contract';
import { RowRefused, streamOf } from '#event-store';
import { CurrentCaller, Endpoint, IsTitle, Normalise, Route } from '#http';
import type { Caller } from '#principal';
import { Credentials, tokenCredential } from '../credentials.js';
import { createKey } from '../domain/key.js';
import { KEY } from '../key.aggregate.js';
import { KeyRepository } from '../key.repository.js';
import { newToken, tokenInUse } from '../token.js';

@ApiSchema({ name: 'KeyRequest' })
class KeyBody {
  @IsTitle('Hall display') name!: string;

  @ApiProperty({ description: 'Each role may do all that those before it may.' })
  @IsIn(ROLES)
  role!: Role;

  @ApiProperty({
    description:
      'The token, if you make it yourself: `ffk.` and 32 random bytes or more, in base64url. The request can then be repeated.',
  })
  @Normalise((text) => text.trim())
  @IsOptional()
  @Matches(KEY_TOKEN, {
    message: '$property must be ffk. and 43 to 256 characters of base64url, made at random',
  })
  token?: string;
}

export class CreateKey extends Command<NewKey> {
  constructor(
    readonly caller: Caller,
    readonly request: KeyBody,
  ) {
    super();
  }
}

@CommandHandler(CreateKey)
export class CreateKeyHandler implements ICommandHandler<CreateKey> {
  constructor(
    private readonly keys: KeyRepository,
    private readonly credentials: Credentials,
  ) {}

  /** It takes no idempotency key, since a retry could not be told the first attempt's token. */
  async execute({ caller: { by, requestId }, request }: CreateKey): Promise<NewKey> {
    const { name, role, token = newToken('ffk.') } = request;
    const id = uuidv7();
    try {
      await this.keys.create(id, { by, requestId, text: name }, { command: 'CreateKey' }, () => ({
        events: createKey(id, role),
        rows: [
          this.credentials.write({ stream: streamOf(KEY, id), version: 1, text: tokenCredential(token) }),
        ],
      }));
    } catch (error) {
      if (error instanceof RowRefused) return this.repeat({ name, role, token });
      throw error;
    }
    return { id, name, role, token };
  }

  /** The token is taken. If by just such a key, an earlier attempt made it. */
  private async repeat(asked: Omit<NewKey, 'id'>): Promise<NewKey> {
    const key = await this.keys.withToken(asked.token);
    const [name] = key ? await this.keys.namesOf([key.id]) : [];
    if (key?.role !== asked.role || name !== asked.name) throw tokenInUse();
    return { id: key.id, ...asked };
  }
}

@Controller()
export class CreateKeyRoute extends Route {
  @Post('v1/admin/keys')
  @Endpoint({
    summary: 'Make a key',
    access: 'admin',
    status: 201,
    reply: { description: 'The key, with its token.', schema: 'NewKey' },
    problems: ['too-large'],
  })
  createKey(@CurrentCaller() caller: Caller, @Body() body: KeyBody): Promise<NewKey> {
    return this.commands.execute(new CreateKey(caller, body));
  }
}
