import { EventsHandler, type IEventHandler } from '@nestjs/cqrs';
import { InjectRepository } from '@nestjs/typeorm';
import { Any, Repository } from 'typeorm';
import { type Player, readId } from '#contract';
import { Batcher, EventsCommitted, LogTail } from '#event-store';
import type { TokenHolder } from '#http';
import { PLAYER_CATEGORY, playersChangedBy } from './account.js';
import { isValidName, nameKey, tidyName } from './name.js';
import { type CachedPlayer, PlayerCache } from './player-cache.js';
import { PlayerRow } from './player.entity.js';
import { PlayerNotFound } from './refusals.js';
import { hashToken } from './token.js';

/** How long a revoked token may go on working on another node, whatever has become of that node. */
const REVOCATION_MS = 900;

/** An erased player has no entry. */
type Names = ReadonlyMap<string, string>;

/** Looks players up. What it remembers of one is dropped when the log's tail shows a change by any node. */
@EventsHandler(EventsCommitted)
export class PlayerDirectory implements IEventHandler<EventsCommitted> {
  private readonly cache = new PlayerCache();
  private readonly nameLookups = new Batcher(async (lookups: (readonly (string | null)[])[]) => {
    const ids = [...new Set(lookups.flat())].filter((id) => id !== null);
    const names = namesAmong(await this.cache.fill(() => this.players.findBy({ id: Any(ids) })));
    return lookups.map(() => names);
  });

  constructor(
    @InjectRepository(PlayerRow) private readonly players: Repository<PlayerRow>,
    private readonly tail: LogTail,
  ) {
    tail.follow(PLAYER_CATEGORY);
  }

  handle({ events }: EventsCommitted): void {
    for (const playerId of playersChangedBy(events)) this.forget(playerId);
  }

  forget(playerId: string): void {
    this.cache.forget(playerId);
  }

  /** The token's owner, if this node has met the token. It asks nothing of the database. */
  recognise(token: string): TokenHolder | undefined {
    return this.cache.holderOf(hashToken(token));
  }

  async authenticate(token: string): Promise<TokenHolder | undefined> {
    const read = (): Promise<PlayerRow[]> =>
      this.players.findBy({ tokenHash: Buffer.from(hashToken(token), 'hex') });
    const remembered = this.tail.isWithin(REVOCATION_MS) ? this.recognise(token) : undefined;
    return remembered ?? (await this.cache.fill(read))[0];
  }

  /** Whether the token is still theirs, and they are not suspended. */
  async isInGoodStanding({ playerId, tokenHash }: TokenHolder): Promise<boolean> {
    const read = (): Promise<PlayerRow[]> => this.players.findBy({ id: playerId });
    const player = this.cache.find(playerId) ?? (await this.cache.fill(read))[0];
    return player?.tokenHash === tokenHash && !player.isSuspended;
  }

  /** An id also finds an erased player. */
  async require(idOrName: string): Promise<PlayerRow> {
    const [id, name] = [readId(idOrName), tidyName(idOrName)];
    if (!id && !isValidName(name)) throw new PlayerNotFound();

    const player = await this.players.findOneBy(id ? { id } : { nameKey: nameKey(name) });
    if (!player) throw new PlayerNotFound();
    return player;
  }

  async requireUnerased(idOrName: string): Promise<Player> {
    const { id, name, registeredAt } = await this.require(idOrName);
    if (name === null) throw new PlayerNotFound();
    return { id, name, registeredAt: registeredAt.toISOString() };
  }

  /** As the database has them now. Those who ask together share a query, so there may be more names than were asked for. */
  namesOf(ids: readonly (string | null)[]): Promise<Names> {
    return this.nameLookups.add(ids);
  }

  /** For the reply to a command. It may lack a change that another node has only just made. */
  async rememberedNamesOf(ids: readonly (string | null)[]): Promise<Names> {
    const players = ids.filter((id) => id !== null).map((id) => this.cache.find(id));
    return players.every((player) => player !== undefined) ? namesAmong(players) : this.namesOf(ids);
  }
}

function namesAmong(players: readonly CachedPlayer[]): Names {
  const names = new Map<string, string>();
  for (const { playerId, name } of players) if (name !== null) names.set(playerId, name);
  return names;
}
