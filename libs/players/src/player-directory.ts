import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { Any, Repository } from 'typeorm';
import { type NameCheck, type Player, type PlayerRef, type PlayerStatus, readId } from '#contract';
import { DamagedData } from '#database';
import { Batcher, Cache, Feed, giveWay } from '#event-store';
import { isValidName, nameKey, tidyName } from './domain/name.js';
import { AccountMerged, OwnAccountMerged, PlayerNotFound } from './domain/refusals.js';
import { PlayerChanges } from './player-changes.js';
import { accountView, PlayerRow, playerView, refView } from './player.entity.js';

export const CACHED_PLAYERS = 50_000;

type Ids = readonly (string | null)[];

/** An erased player has no entry. */
type Names = ReadonlyMap<string, string>;

/** Gives each as a reply names them. */
type Refs = (id: string) => PlayerRef;

interface PlayerFilter {
  readonly q?: string;
  readonly status?: PlayerStatus;
  readonly cursor?: string;
  readonly limit: number;
}

const HAS_WORDS = `search_key_of(:words) <> ' ' AND search_key LIKE ALL (ARRAY(SELECT '% ' || word || '%' FROM string_to_table(trim(search_key_of(:words)), ' ') AS word))`;

const FIND_ALL = `
  SELECT plain_key_of(given.key) AS key, player.*
    FROM unnest($1::text[], $2::uuid[]) WITH ORDINALITY AS given (key, id, index)
    LEFT JOIN LATERAL (SELECT id, name, bot, reference, status, registered_at AS "registeredAt", merged_into AS "mergedInto" FROM players
                        WHERE id = given.id OR name_key = given.key OR (plain_key = plain_key_of(given.key) AND NOT is_twin)
                        ORDER BY name_key = given.key DESC LIMIT 1) AS player ON true
   ORDER BY index`;

const ACCOUNTS_OF = `
  WITH RECURSIVE joined AS (
    SELECT id, merged_into FROM players WHERE id = $1
    UNION
    SELECT other.id, other.merged_into
      FROM joined, LATERAL (SELECT id, merged_into FROM players WHERE id = joined.merged_into
                            UNION ALL
                            SELECT id, merged_into FROM players WHERE merged_into = joined.id) AS other)
  SELECT id FROM joined ORDER BY merged_into IS NOT NULL, id`;

const SURVIVORS_OF_CLOSED = `
  WITH RECURSIVE chain AS (
    SELECT id AS closed, id, merged_into, status FROM players
     WHERE id = ANY ($1) AND (merged_into IS NOT NULL OR status = 'erased')
    UNION
    SELECT closed, next.id, next.merged_into, next.status FROM chain JOIN players AS next ON next.id = chain.merged_into)
  SELECT closed, CASE WHEN status <> 'erased' THEN id END AS survivor FROM chain WHERE merged_into IS NULL`;

const WITH_MERGED = `
  WITH RECURSIVE joined AS (
    SELECT unnest($1::uuid[]) AS id
    UNION
    SELECT players.id FROM joined JOIN players ON merged_into = joined.id)
  SELECT id FROM joined`;

const IDS_A_READ = 2000;

interface Mergeable {
  readonly id: string;
  readonly mergedInto?: string | null;
}

/** Looks players up. */
@Injectable()
export class PlayerDirectory {
  /** What a move needs to know of its players, so that it costs no query. */
  private readonly cache: Cache<PlayerRow>;
  /** Those who ask together share a query, so there may be more rows than were asked for. */
  private readonly lookups = new Batcher(async (lookups: Ids[]) => {
    const ids = [...new Set(lookups.flat())].filter((id) => id !== null);
    const rows = await this.read(ids);
    const found = { rows, names: namesAmong(rows) };
    return lookups.map(() => found);
  });

  constructor(
    @InjectRepository(PlayerRow) private readonly players: Repository<PlayerRow>,
    changes: PlayerChanges,
    feed: Feed,
  ) {
    this.cache = new Cache(feed, { max: CACHED_PLAYERS });
    changes.subscribe((playerId) => this.cache.delete(playerId));
  }

  /** An id also finds an erased player. */
  async find(idOrName: string): Promise<PlayerRow | null> {
    const [id, name] = [readId(idOrName), tidyName(idOrName)];
    if (id) return this.players.findOneBy({ id });
    if (!isValidName(name)) return null;
    return this.players
      .createQueryBuilder()
      .where('name_key = :key OR (plain_key = plain_key_of(:key) AND NOT is_twin)', { key: nameKey(name) })
      .orderBy('name_key = :key', 'DESC')
      .limit(1)
      .getOne();
  }

  /** The same for many at once, with the key by which each name would clash. A merged account has its survivor's status. */
  async findAll(idsOrNames: readonly string[]): Promise<NameCheck[]> {
    const keys = idsOrNames.map(tidyName).map((name) => (isValidName(name) ? nameKey(name) : null));
    const rows = await this.players.query<(PlayerRow & { key: string | null })[]>(FIND_ALL, [
      keys,
      idsOrNames.map(readId),
    ]);
    const statuses = new Map<string, PlayerStatus>();
    for (const row of rows.filter(({ mergedInto }) => mergedInto)) {
      row.status = statuses.get(row.id) ?? (await this.survivorOf(row)).status;
      statuses.set(row.id, row.status);
    }
    return rows.map((row) => ({ key: row.key, player: row.id ? accountView(row) : null }));
  }

  /** In the order of registration. It reads one more than the limit, to tell whether a next page exists. */
  list({ q, status, cursor, limit }: PlayerFilter, { withClosed = true } = {}): Promise<PlayerRow[]> {
    const query = this.players.createQueryBuilder();
    if (!withClosed) query.andWhere(`status <> 'erased'`);
    if (!withClosed || status === 'active') query.andWhere('merged_into IS NULL');
    if (status) query.andWhere('status = :status', { status });
    if (cursor) query.andWhere('id > :cursor', { cursor });
    if (q) query.andWhere(HAS_WORDS, { words: nameKey(q) });
    return query
      .orderBy('id')
      .limit(limit + 1)
      .getMany();
  }

  async require(idOrName: string): Promise<PlayerRow> {
    const player = await this.find(idOrName);
    if (!player) throw new PlayerNotFound();
    return player;
  }

  /** The account for which this one's results count: itself, unless it is merged. */
  async requireSurvivor(idOrName: string): Promise<PlayerRow> {
    return this.survivorOf(await this.require(idOrName));
  }

  /** A merged account leads to its survivor. */
  async requireUnerased(idOrName: string): Promise<Player> {
    return playerView(await this.requireSurvivor(idOrName));
  }

  /** The ids of this account and of all that merges have joined to it, with the survivor's first. */
  async accountsOf(id: string): Promise<string[]> {
    return (await this.players.query<{ id: string }[]>(ACCOUNTS_OF, [id])).map(({ id }) => id);
  }

  /** The refusal for whoever names this account, if it is merged. It is for the decision to throw, so that a retry is still answered. */
  async refusalIfMerged(account: Mergeable | null | undefined): Promise<Error | undefined> {
    return account?.mergedInto ? this.refusalOfMerged(account.id, { isOwner: false }) : undefined;
  }

  async refusalOfMerged(id: string, { isOwner }: { isOwner: boolean }): Promise<Error> {
    const closed = await this.require(id);
    const { id: into, name } = await this.survivorOf(closed);
    if (name === null) return new PlayerNotFound('That player has been erased.');
    const sentence = `The account "${String(closed.name)}" has been merged into "${name}".`;
    return isOwner ? new OwnAccountMerged(sentence, into) : new AccountMerged(id, sentence, into);
  }

  /** As the database has them now. There may be more names than were asked for. */
  async namesOf(ids: Ids): Promise<Names> {
    return (await this.lookups.add(ids)).names;
  }

  async refsOf(ids: Ids): Promise<Refs> {
    return refsAmong((await this.lookups.add(ids)).rows);
  }

  /** The same for players whom the log has registered. Even an erased one keeps a row, so a lack of one is damage. */
  async refsOfRegistered(ids: readonly string[]): Promise<Refs> {
    const { rows, names } = await this.lookups.add(ids);
    if (ids.some((id) => !names.has(id) && !rows.some((row) => row.id === id)))
      throw new DamagedData('the players table has lost rows');
    return refsAmong(rows);
  }

  /** For the reply to a command. It may lack a change that another node has only just made. */
  async rememberedNamesOf(ids: Ids): Promise<Names> {
    return namesAmong(await this.remembered(ids));
  }

  async rememberedRefsOf(ids: Ids): Promise<Refs> {
    return refsAmong(await this.remembered(ids));
  }

  /** Nobody becomes a bot or stops being one, so what is remembered holds. */
  async botsAmong(ids: Ids): Promise<string[]> {
    return (await this.remembered(ids)).filter(({ id, bot }) => bot && ids.includes(id)).map(({ id }) => id);
  }

  /** Those who are suspended, merged or erased, as far as the feed has told. */
  async departedAmong(ids: Ids): Promise<string[]> {
    return (await this.remembered(ids))
      .filter(({ id, status, mergedInto }) => ids.includes(id) && (status !== 'active' || mergedInto))
      .map(({ id }) => id);
  }

  async erasedAmong(ids: readonly string[]): Promise<string[]> {
    return (await this.players.findBy({ id: Any(ids), status: 'erased' })).map(({ id }) => id);
  }

  /** These accounts, and all whose results count for them. */
  async withMerged(ids: readonly string[]): Promise<string[]> {
    return (await this.players.query<{ id: string }[]>(WITH_MERGED, [ids])).map(({ id }) => id);
  }

  async allBots(): Promise<Set<string>> {
    const rows = await this.players.query<{ id: string }[]>('SELECT id FROM players WHERE bot');
    return new Set(rows.map(({ id }) => id));
  }

  /** Those that are merged, each with its survivor, and those that are erased, with `null`. */
  async survivorsOfClosed(ids: readonly string[]): Promise<Map<string, string | null>> {
    const survivors = new Map<string, string | null>();
    for (let start = 0; start < ids.length; start += IDS_A_READ) {
      if (start > 0) await giveWay();
      const rows = await this.players.query<{ closed: string; survivor: string | null }[]>(
        SURVIVORS_OF_CLOSED,
        [ids.slice(start, start + IDS_A_READ)],
      );
      for (const { closed, survivor } of rows) survivors.set(closed, survivor);
    }
    return survivors;
  }

  private async survivorOf(row: PlayerRow): Promise<PlayerRow> {
    if (!row.mergedInto) return row;
    const [survivor = row.id] = await this.accountsOf(row.id);
    return this.require(survivor);
  }

  private async remembered(ids: Ids): Promise<PlayerRow[]> {
    const players = ids.filter((id) => id !== null).map((id) => this.cache.get(id));
    return players.every((player) => player !== undefined) ? players : (await this.lookups.add(ids)).rows;
  }

  private read(ids: string[]): Promise<PlayerRow[]> {
    return this.cache.fill(async (keep) => {
      const rows = await this.players.findBy({ id: Any(ids) });
      for (const row of rows) keep(row.id, row);
      return rows;
    });
  }
}

function namesAmong(players: readonly PlayerRow[]): Names {
  const names = new Map<string, string>();
  for (const { id, name } of players) if (name !== null) names.set(id, name);
  return names;
}

function refsAmong(players: readonly PlayerRow[]): Refs {
  const rows = new Map(players.map((row) => [row.id, row]));
  return (id) => refView(rows.get(id) ?? { id, name: null });
}
