import { Injectable } from '@nestjs/common';
import { type Command, CommandBus } from '@nestjs/cqrs';
import type { EntityManager } from 'typeorm';
import { RevokeKey } from '#access';
import { EraseNote } from '#audit';
import { Database } from '#database';
import { type Place, type StoredEvent, StoredEvents, Texts } from '#event-store';
import {
  EndCard,
  EndToken,
  ErasePlayer,
  PlayerDirectory,
  PlayerRepository,
  ReinstatePlayer,
  SuspendPlayer,
  tokensOf,
  UnlinkIdentity,
  UnmergePlayer,
} from '#players';
import { ADMIN, type Caller } from '#principal';
import { DeleteWebhook } from '#webhooks';
import { inOrder, isRepeat, newRepeatId, type ShutOut } from './list-files.js';

export interface ShutOutAgain {
  /** How many of the list's entries it has repeated. */
  readonly repeated: number;
  /** The names of those whom that has cost their card, or left with neither a card nor a token. */
  readonly withoutToken: readonly string[];
}

/** These hold for good, whatever their stream has seen since. */
const FINAL = ['PlayerErased', 'KeyRevoked', 'WebhookDeleted'];

const STATUS_CHANGES = ['PlayerSuspended', 'PlayerReinstated'];

const POSTPONE = `INSERT INTO pending_shut_outs SELECT entry ->> 'hash', entry FROM jsonb_array_elements($1) AS entry`;

/** After a restore, it does again what was erased or shut out since the backup, by the ordinary commands. */
@Injectable()
export class ShutOutRepeater {
  constructor(
    private readonly database: Database,
    private readonly commands: CommandBus,
    private readonly log: StoredEvents,
    private readonly texts: Texts,
    private readonly players: PlayerRepository,
    private readonly directory: PlayerDirectory,
  ) {}

  /** In an import's transaction. If the import is then cut off, the next start repeats them before it serves. */
  async postpone(list: readonly ShutOut[], transaction: EntityManager): Promise<void> {
    await transaction.query(POSTPONE, [JSON.stringify(list)]);
  }

  /** Those that the log lacks, about somebody or something that it has. It appends nothing, so the service need not be started. */
  async pending(): Promise<ShutOut[]> {
    const rows = await this.database.query<{ entry: ShutOut }[]>('SELECT entry FROM pending_shut_outs');
    const list = inOrder(rows.map(({ entry }) => entry));
    // A suspension that is over must not end a game.
    const lastChanges = new Map(
      list.filter(({ type }) => STATUS_CHANGES.includes(type)).map((entry) => [entry.stream, entry]),
    );

    const lacking: ShutOut[] = [];
    for (const entry of list) {
      const isOver = STATUS_CHANGES.includes(entry.type) && lastChanges.get(entry.stream) !== entry;
      if (!isOver && (await this.isLacking(entry))) lacking.push(entry);
    }
    if (lacking.length === 0 && list.length > 0) await this.forgetPending();
    return lacking;
  }

  async repeat(entries: readonly ShutOut[]): Promise<ShutOutAgain> {
    const done: ShutOut[] = [];
    for (const entry of entries) {
      const commands = await this.commandsFor(entry);
      for (const command of commands) await this.commands.execute(command);
      if (commands.length > 0) done.push(entry);
    }
    if (entries.length > 0) await this.forgetPending();

    const withoutToken: string[] = [];
    const lostCard = new Set(done.filter(({ type }) => type === 'CardIssued').map(idIn));
    for (const id of new Set([
      ...done.filter(({ type }) => type.startsWith('Token')).map(idIn),
      ...lostCard,
    ])) {
      const { state } = await this.players.load(id);
      const { name } = await this.directory.require(id);
      if (state && name && !state.card && (lostCard.has(id) || tokensOf(state).length === 0))
        withoutToken.push(name);
    }
    return { repeated: done.length, withoutToken };
  }

  private async forgetPending(): Promise<void> {
    await this.database.query('DELETE FROM pending_shut_outs');
  }

  // Positions and versions may mean other events after an earlier restore. Times do not, and never go back within a stream.
  private async isLacking(entry: ShutOut): Promise<boolean> {
    if (entry.type === 'NoteErased') return (await this.noteOf(entry)) !== undefined;

    const history = await this.log.search({ streams: [entry.stream] });
    // A repeat is later than the changes that are still to be repeated.
    const last = history.findLast((event) => !isRepeat(event));
    if (!last || history.some(({ type }) => FINAL.includes(type))) return false;
    return (
      FINAL.includes(entry.type) ||
      last.at < entry.at ||
      (last.at === entry.at && last.version < entry.version)
    );
  }

  /** None, if it would change nothing. */
  private async commandsFor(entry: ShutOut): Promise<Command<unknown>[]> {
    const id = idIn(entry);
    if (entry.type === 'KeyRevoked') return [new RevokeKey(byAdmin(), id)];
    if (entry.type === 'WebhookDeleted') return [new DeleteWebhook(byAdmin(), id)];
    if (entry.type === 'NoteErased') {
      const noted = await this.noteOf(entry);
      return noted ? [new EraseNote(byAdmin(), String(noted.position))] : [];
    }

    const { state: account } = await this.players.load(id);
    if (!account || account.status === 'erased') return [];
    const onAccount = (): Caller & { playerId: string } => ({ ...byAdmin(), playerId: id });
    const isSuspended = account.status === 'suspended';
    if (entry.type === 'PlayerErased') return [new ErasePlayer(onAccount())];
    const unmerge = account.mergedInto ? [new UnmergePlayer(onAccount())] : [];
    if (entry.type === 'PlayerUnmerged') return unmerge;
    // Only an open account is suspended, so its merge had been undone, even if the list does not say so.
    if (entry.type === 'PlayerSuspended')
      return isSuspended ? [] : [...unmerge, new SuspendPlayer(onAccount())];
    if (entry.type === 'PlayerReinstated') return isSuspended ? [new ReinstatePlayer(onAccount())] : [];
    if (entry.type === 'IdentityUnlinked')
      return account.linkVersion === null ? [] : [new UnlinkIdentity(onAccount())];

    if (entry.type === 'LinkEnded') return account.card?.hasLink ? [new EndCard(onAccount(), 'link')] : [];
    const endCard = account.card ? [new EndCard(onAccount(), 'card')] : [];
    if (entry.type === 'CardIssued') return endCard;

    // A replacement ends them all. The new token went with the database.
    const { tokenId } = entry.data as { tokenId?: number };
    const endTokens = tokensOf(account)
      .filter((token) => token === (tokenId ?? token))
      .map((token) => new EndToken(onAccount(), token));
    return tokenId ? endTokens : [...endTokens, ...endCard];
  }

  /** The event whose note it erased, if the store has that note. */
  private async noteOf({ data, at }: ShutOut): Promise<StoredEvent | undefined> {
    const { stream, version } = data as Place;
    const [event] = await this.log.search({ streams: [stream], versions: [version] });
    return event && event.at <= at && (await this.texts.read([event]))[0] ? event : undefined;
  }
}

function idIn({ stream }: ShutOut): string {
  return stream.slice(stream.indexOf('-') + 1);
}

function byAdmin(): Caller {
  return { by: ADMIN, requestId: newRepeatId() };
}
