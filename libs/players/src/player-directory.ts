import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { Any, Repository } from 'typeorm';
import { type Player, readId } from '#contract';
import { Batcher, Feed } from '#event-store';
import { isValidName, nameKey, tidyName } from './domain/name.js';
import { PlayerNotFound } from './domain/refusals.js';
import { PlayerCache } from './player-cache.js';
import { PlayerChanges } from './player-changes.js';
import { PlayerRow } from './player.entity.js';

type Ids = readonly (string | null)[];

/** An erased player has no entry. */
type Names = ReadonlyMap<string, string>;

/** Looks players up. */
@Injectable()
export class PlayerDirectory {
  private readonly cache = new PlayerCache<PlayerRow>();
  /** Those who ask together share a query, so there may be more rows than were asked for. */
  private readonly lookups = new Batcher(async (lookups: Ids[]) => {
    const ids = [...new Set(lookups.flat())].filter((id) => id !== null);
    const rows = await this.cache.fill(() => this.players.findBy({ id: Any(ids) }));
    const found = { rows, names: namesAmong(rows) };
    return lookups.map(() => found);
  });

  constructor(
    @InjectRepository(PlayerRow) private readonly players: Repository<PlayerRow>,
    changes: PlayerChanges,
    feed: Feed,
  ) {
    changes.subscribe((playerId) => this.cache.forget(playerId));
    feed.onLoss(() => this.cache.clear());
  }

  /** An id also finds an erased player. */
  async find(idOrName: string): Promise<PlayerRow | null> {
    const [id, name] = [readId(idOrName), tidyName(idOrName)];
    return id || isValidName(name) ? this.players.findOneBy(id ? { id } : { nameKey: nameKey(name) }) : null;
  }

  async require(idOrName: string): Promise<PlayerRow> {
    const player = await this.find(idOrName);
    if (!player) throw new PlayerNotFound();
    return player;
  }

  async requireUnerased(idOrName: string): Promise<Player> {
    const { id, name, registeredAt } = await this.require(idOrName);
    if (name === null) throw new PlayerNotFound();
    return { id, name, registeredAt: registeredAt.toISOString() };
  }

  /** As the database has them now. There may be more names than were asked for. */
  async namesOf(ids: Ids): Promise<Names> {
    return (await this.lookups.add(ids)).names;
  }

  /** For the reply to a command. It may lack a change that another node has only just made. */
  async rememberedNamesOf(ids: Ids): Promise<Names> {
    return namesAmong(await this.remembered(ids));
  }

  /** Those who are suspended or erased, as far as the feed has told. */
  async departedAmong(ids: Ids): Promise<string[]> {
    return (await this.remembered(ids))
      .filter(({ id, status }) => ids.includes(id) && status !== 'active')
      .map(({ id }) => id);
  }

  private async remembered(ids: Ids): Promise<PlayerRow[]> {
    const players = ids.filter((id) => id !== null).map((id) => this.cache.find(id));
    return players.every((player) => player !== undefined) ? players : (await this.lookups.add(ids)).rows;
  }
}

/** For other libraries' SQL: the name of the player whose id this expression gives. */
export function nameSql(playerId: string): string {
  return `(SELECT name FROM players WHERE id = ${playerId})`;
}

function namesAmong(players: readonly PlayerRow[]): Names {
  const names = new Map<string, string>();
  for (const { id, name } of players) if (name !== null) names.set(id, name);
  return names;
}
