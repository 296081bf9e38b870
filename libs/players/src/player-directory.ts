import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { LRUCache } from 'lru-cache';
import { In, Repository } from 'typeorm';
import { readId } from '#contract';
import { isValidName, nameKey, tidyName } from './name.js';
import { PlayerRow } from './player.entity.js';
import { PlayerNotFound } from './refusals.js';
import { hashToken } from './token.js';

const CACHED_PLAYERS = 50_000;

/** Looks players up. Names and tokens never change, so what has been found once is kept. */
@Injectable()
export class PlayerDirectory {
  private readonly idsByTokenHash = new LRUCache<string, string>({ max: CACHED_PLAYERS });
  private readonly namesById = new LRUCache<string, string>({ max: CACHED_PLAYERS });

  constructor(@InjectRepository(PlayerRow) private readonly players: Repository<PlayerRow>) {}

  /** The id of the token's owner, if this node has met the token. It asks nothing of the database. */
  recognise(token: string): string | undefined {
    return this.idsByTokenHash.get(hashToken(token));
  }

  async authenticate(token: string): Promise<string | undefined> {
    const known = this.recognise(token);
    if (known) return known;

    const player = await this.players.findOneBy({ tokenHash: Buffer.from(hashToken(token), 'hex') });
    if (player) {
      this.idsByTokenHash.set(hashToken(token), player.id);
      this.namesById.set(player.id, player.name);
    }
    return player?.id;
  }

  async require(idOrName: string): Promise<PlayerRow> {
    const [id, name] = [readId(idOrName), tidyName(idOrName)];
    if (!id && !isValidName(name)) throw new PlayerNotFound();

    const player = await this.players.findOneBy(id ? { id } : { nameKey: nameKey(name) });
    if (!player) throw new PlayerNotFound();
    return player;
  }

  async namesOf(ids: readonly (string | null)[]): Promise<ReadonlyMap<string, string>> {
    const names = new Map<string, string>();
    const missing = new Set<string>();
    for (const id of ids.filter((candidate) => candidate !== null)) {
      const name = this.namesById.get(id);
      if (name === undefined) missing.add(id);
      else names.set(id, name);
    }
    if (missing.size === 0) return names;

    for (const { id, name } of await this.players.findBy({ id: In([...missing]) })) {
      this.namesById.set(id, name);
      names.set(id, name);
    }
    return names;
  }
}
