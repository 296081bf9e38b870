import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { v7 as uuidv7 } from 'uuid';
import { hashToken, newToken } from '#access';
import type { Registration } from '#contract';
import { Overtaken } from '#event-store';
import { asPlayer, type Principal } from '#principal';
import { register } from '../domain/decisions.js';
import { nameKey } from '../domain/name.js';
import { NameTaken } from '../domain/refusals.js';
import { PlayerRepository } from '../player.repository.js';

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
    readonly by?: Principal,
  ) {
    super();
  }
}

@CommandHandler(RegisterPlayer)
export class RegisterPlayerHandler implements ICommandHandler<RegisterPlayer> {
  constructor(private readonly players: PlayerRepository) {}

  async execute({ name, requestId, by }: RegisterPlayer): Promise<Registration> {
    const [id, token] = [uuidv7(), newToken()];
    try {
      await this.players.create(
        id,
        { by: by ?? asPlayer(id), requestId },
        { command: 'RegisterPlayer' },
        (_, at) => ({
          events: register(id),
          row: { sql: INSERT_PLAYER, parameters: [id, name, nameKey(name), hashToken(token), new Date(at)] },
        }),
      );
    } catch (error) {
      throw error instanceof Overtaken ? new NameTaken(name) : error;
    }
    return { id, name, token };
  }
}
