import { Injectable } from '@nestjs/common';
import { Command } from '@nestjs/cqrs';
import { type Account as AccountView, readId } from '#contract';
import { EventStore, Reactors, Repository, streamOf } from '#event-store';
import type { Origin } from '#principal';
import { type Account, type PlayerEvent, STATUS_AFTER } from './domain/account.js';
import type { Decision } from './domain/decisions.js';
import { nameKey } from './domain/name.js';
import { PlayerNotFound } from './domain/refusals.js';
import { PLAYER } from './player.aggregate.js';
import { PlayerChanges } from './player-changes.js';
import { PlayerDirectory } from './player-directory.js';
import { accountView } from './player.entity.js';

const UPDATE_PLAYER = `
  UPDATE players
     SET status = $2,
         name = CASE WHEN $2 <> 'erased' THEN coalesce($3, name) END,
         name_key = CASE WHEN $2 <> 'erased' THEN coalesce($4, name_key) END,
         is_twin = is_twin AND coalesce(plain_key = plain_key_of($4), true),
         token_hash = CASE WHEN $2 <> 'erased' THEN coalesce(decode($5, 'hex'), token_hash) END
   WHERE id = $1
  RETURNING id`;

export interface AccountTarget extends Origin {
  readonly playerId: string;
}

/** The base of a command that says no more than on which player, and by whom. */
export abstract class OnAccount<Result = AccountView> extends Command<Result> {
  constructor(readonly target: AccountTarget) {
    super();
  }
}

/** What the log must not hold, not even as a fingerprint. */
interface Secrets {
  readonly name?: string;
  readonly tokenHash?: string;
}

/** Changes a player's row together with their stream. */
@Injectable()
export class PlayerRepository extends Repository<Account, PlayerEvent> {
  constructor(
    store: EventStore,
    private readonly directory: PlayerDirectory,
    private readonly changes: PlayerChanges,
    private readonly reactors: Reactors,
  ) {
    super(PLAYER, store);
  }

  /** A command with `secrets` takes no key, since a retry could not be told from another request. */
  async change(
    target: AccountTarget,
    command: string,
    decide: Decision,
    secrets?: Secrets,
  ): Promise<AccountView> {
    const id = readPlayerId(target.playerId);

    // These routes never refuse a reused key, so each of their requests has keys of its own.
    const idempotencyKey = secrets
      ? undefined
      : target.idempotencyKey && `${command} ${id} ${target.idempotencyKey}`;
    const { name, tokenHash } = secrets ?? {};
    const { state } = await this.execute(id, { ...target, idempotencyKey }, { command }, (account) => {
      if (!account) throw new PlayerNotFound();
      const events = decide(account, target.by);
      const status = (events[0] && STATUS_AFTER[events[0].type]) ?? account.status;
      return {
        events,
        rows: [{ sql: UPDATE_PLAYER, parameters: [id, status, name, name && nameKey(name), tokenHash] }],
      };
    })
      // Also after a failure, which may have come after the commit.
      .finally(() => this.changes.announce(id));

    // Their games end before the reply.
    if (state.status !== 'active') await this.reactors.reactToLast(streamOf(PLAYER, id));
    return { ...accountView(await this.directory.require(id)), status: state.status, ...(name && { name }) };
  }

  /** Old names are not kept. So a name that nobody has had since `then` is taken for the `likely` player's, if theirs has changed. */
  async whoWas(idOrName: string, then?: { at: string; likely: string }): Promise<Account> {
    const row = await this.directory.find(idOrName);
    const holder = row ? (await this.load(row.id)).state : undefined;
    const isOpen = then && !readId(idOrName) && (!holder || holder.namedAt >= then.at);
    const likely = isOpen ? (await this.load(then.likely)).state : undefined;

    const meant = then && likely && likely.namedAt >= then.at ? likely : holder;
    if (!meant) throw new PlayerNotFound();
    return meant;
  }
}

/** For a change, which takes no name, since that can change hands. */
export function readPlayerId(text: string): string {
  const id = readId(text);
  if (!id) throw new PlayerNotFound('This route takes an id. GET /v1/players/{name} gives it.');
  return id;
}
