import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { v7 as uuidv7 } from 'uuid';
import type { Registration } from '#contract';
import { LogWriter } from '#event-store';
import { streamOf } from '../account.js';
import { nameKey } from '../name.js';
import { NameTaken } from '../refusals.js';
import { hashToken, newToken } from '../token.js';

const INSERT_PLAYER = `
  INSERT INTO players (id, name, name_key, token_hash, registered_at)
  VALUES ($1, $2, $3, decode($4, 'hex'), $5)
  ON CONFLICT (name_key) DO NOTHING
  RETURNING id`;

export class RegisterPlayer extends Command<Registration> {
  constructor(
    readonly name: string,
    readonly requestId: string,
    /** By default, the new player. */
    readonly actor?: string,
  ) {
    super();
  }
}

@CommandHandler(RegisterPlayer)
export class RegisterPlayerHandler implements ICommandHandler<RegisterPlayer> {
  constructor(private readonly log: LogWriter) {}

  async execute({ name, requestId, actor }: RegisterPlayer): Promise<Registration> {
    const [id, token, at] = [uuidv7(), newToken(), new Date(this.log.now())];
    const events = [{ type: 'PlayerRegistered', data: { playerId: id } }];

    const position = await this.log.appendWith(
      { sql: INSERT_PLAYER, parameters: [id, name, nameKey(name), hashToken(token), at] },
      { streams: [{ stream: streamOf(id), follows: 0, events }], at, actor: actor ?? id, requestId },
    );
    if (position === null) throw new NameTaken(name);
    return { id, name, token };
  }
}
