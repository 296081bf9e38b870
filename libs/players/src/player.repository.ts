import { Injectable } from '@nestjs/common';
import { type Account, readId } from '#contract';
import { LogReader, LogWriter } from '#event-store';
import type { Origin } from '#http';
import { type Decision, STATUS_AFTER, streamOf } from './account.js';
import { nameKey } from './name.js';
import { PlayerDirectory } from './player-directory.js';
import { accountView } from './player.entity.js';
import { PlayerNotFound, Unauthenticated } from './refusals.js';

const UPDATE_PLAYER = `
  UPDATE players SET status = $2, name = $3, name_key = $4, token_hash = decode($5, 'hex')
   WHERE id = $1
  RETURNING id`;

export interface AccountTarget extends Origin {
  readonly playerId: string;
  /** Of the token that the owner came with. An admin has none. */
  readonly tokenHash?: string;
}

interface Changes {
  readonly name?: string;
  readonly tokenHash?: string;
}

/** Changes a player's row and records the event, together. */
@Injectable()
export class PlayerRepository {
  private readonly departureListeners: (() => Promise<void>)[] = [];

  constructor(
    private readonly reader: LogReader,
    private readonly writer: LogWriter,
    private readonly directory: PlayerDirectory,
  ) {}

  /** The reply to a suspension or an erasure on this node waits for the listener. */
  onDeparture(listener: () => Promise<void>): void {
    this.departureListeners.push(listener);
  }

  async execute(target: AccountTarget, decide: Decision, changes: Changes = {}): Promise<Account> {
    const playerId = readId(target.playerId);
    if (!playerId) throw new PlayerNotFound('This route takes an id. GET /v1/players/{name} gives it.');

    let account: Account | null;
    try {
      do account = await this.attempt({ ...target, playerId }, decide, changes);
      while (!account);
    } finally {
      this.directory.forget(playerId);
    }

    if (account.status !== 'active') await Promise.all(this.departureListeners.map((listener) => listener()));
    return account;
  }

  /** `null` if another change came first. The stream is read before the row, so that its version guards both. */
  private async attempt(target: AccountTarget, decide: Decision, changes: Changes): Promise<Account | null> {
    const { playerId, actor, requestId } = target;
    const last = await this.reader.lastOf(streamOf(playerId));
    const row = await this.directory.require(playerId);
    if (!last) throw new PlayerNotFound();

    // The guard goes by a cache. That must not let a revoked token take the account back.
    const byOwner = actor === playerId;
    const tokenHash = row.tokenHash?.toString('hex');
    if (byOwner && target.tokenHash !== tokenHash) throw new Unauthenticated('That token has been revoked.');

    const type = decide({ status: row.status, byOwner });
    if (!type) return accountView(row);

    const status = STATUS_AFTER[type] ?? row.status;
    const name = status === 'erased' ? null : (changes.name ?? row.name);
    const position = await this.writer.appendWith(
      {
        sql: UPDATE_PLAYER,
        parameters: [playerId, status, name, name && nameKey(name), name && (changes.tokenHash ?? tokenHash)],
      },
      {
        streams: [{ stream: last.stream, follows: last.version, events: [{ type, data: { playerId } }] }],
        at: new Date(Math.max(this.writer.now(), Date.parse(last.at))),
        actor,
        requestId,
      },
    );
    return position === null ? null : { ...accountView(row), name, status };
  }
}
