import { Controller, Delete, Param } from '@nestjs/common';
import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { readId } from '#contract';
import { CurrentCaller, Endpoint, Route } from '#http';
import type { Caller } from '#principal';
import { KeyNotFound } from '../domain/key.js';
import { KeyRepository } from '../key.repository.js';

export class RevokeKey extends Command<void> {
  constructor(
    readonly caller: Caller,
    readonly keyId: string,
  ) {
    super();
  }
}

@CommandHandler(RevokeKey)
export class RevokeKeyHandler implements ICommandHandler<RevokeKey> {
  constructor(private readonly keys: KeyRepository) {}

  async execute({ caller, keyId }: RevokeKey): Promise<void> {
    const id = readId(keyId);
    if (!id) throw new KeyNotFound();
    await this.keys.revoke(id, caller);
  }
}

@Controller()
export class RevokeKeyRoute extends Route {
  @Delete('v1/admin/keys/:keyId')
  @Endpoint({
    summary: 'Revoke a key',
    access: 'admin',
    status: 204,
    reply: { description: 'Its token has stopped working. It keeps its name, for the audit.' },
    problems: ['key-not-found', 'idempotency-key-reused'],
  })
  revokeKey(@CurrentCaller() caller: Caller, @Param('keyId') keyId: string): Promise<void> {
    return this.commands.execute(new RevokeKey(caller, keyId));
  }
}
