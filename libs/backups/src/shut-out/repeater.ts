import { Injectable } from '@nestjs/common';
import { type Command, CommandBus } from '@nestjs/cqrs';
import { v7 as uuidv7 } from 'uuid';
import { RevokeKey } from '#access';
import { EraseNote } from '#audit';
import { type Place, type StoredEvent, StoredEvents, Texts } from '#event-store';
import {
  EndToken,
  ErasePlayer,
  PlayerDirectory,
  PlayerRepository,
  ReinstatePlayer,
  SuspendPlayer,
  tokensOf,
  UnlinkIdentity,
} from '#players';
import { ADMIN, type Caller } from '#principal';
import { DeleteWebhook } from '#webhooks';
import type { ShutOut } from './list-files.js';

export interface ShutOutAgain {
  /** How many of the list's entries it has repeated. */
  readonly repeated: number;
  /** The names of those whom that has left with no token. */
  readonly withoutToken: readonly string[];
}

/** These hold for good, whatever their stream has seen since. */
const FINAL = ['PlayerErased', 'KeyRevoked', 'WebhookDeleted'];

/** After a restore, it does again what was erased or shut out since the backup, by the ordinary commands. */
@Injectable()
export class ShutOutRepeater {
  constructor(
    private readonly commands: CommandBus,
    private readonly log: StoredEvents,
    private readonly texts: Texts,
    private readonly players: PlayerRepository,
    private readonly directory: PlayerDirectory,
  ) {}

  /** Those that the log lacks, about somebody or something that it has. It appends nothing, so the service need not be started. */
  async lackingAmong(list: readonly ShutOut[]): Promise<ShutOut[]> {
    const lacking: ShutOut[] = [];
    for (const entry of list) if (await this.isLacking(entry)) lacking.push(entry);
    return lacking;
  }

  async repeat(entries: readonly ShutOut[]): Promise<ShutOutAgain> {
    for (const entry of entries)
      for (const command of await this.commandsFor(entry)) await this.commands.execute(command);

    const withoutToken: string[] = [];
    for (const id of new Set(entries.filter(({ type }) => type.startsWith('Token')).map(idIn))) {
      const { state } = await this.players.load(id);
      const { name } = await this.directory.require(id);
      if (state && name && tokensOf(state).length === 0) withoutToken.push(name);
    }
    return { repeated: entries.length, withoutToken };
  }

  // Positions and versions may mean other events after an earlier restore. Times do not, and never go back within a stream.
  private async isLacking(entry: ShutOut): Promise<boolean> {
    if (entry.type === 'NoteErased') return (await this.noteOf(entry)) !== undefined;

    const history = await this.log.search({ streams: [entry.stream] });
    const last = history.at(-1);
    if (!last || history.some(({ type }) => FINAL.includes(type))) return false;
    return (
      FINAL.includes(entry.type) ||
      last.at < entry.at ||
      (last.at === entry.at && last.version < entry.version)
    );
  }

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
    if (entry.type === 'PlayerErased') return [new ErasePlayer(onAccount())];
    if (entry.type === 'PlayerSuspended') return [new SuspendPlayer(onAccount())];
    if (entry.type === 'PlayerReinstated') return [new ReinstatePlayer(onAccount())];
    if (entry.type === 'IdentityUnlinked') return [new UnlinkIdentity(onAccount())];

    // A replacement ends them all. The new token went with the database.
    const { tokenId } = entry.data as { tokenId?: number };
    return tokensOf(account)
      .filter((token) => token === (tokenId ?? token))
      .map((token) => new EndToken(onAccount(), token));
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
  return { by: ADMIN, requestId: uuidv7() };
}
