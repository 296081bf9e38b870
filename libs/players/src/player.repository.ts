import { Injectable } from '@nestjs/common';
import { Command } from '@nestjs/cqrs';
import { type Account as AccountView, readId } from '#contract';
import {
  Aggregates,
  EventStore,
  Reactors,
  readPages,
  type Recorded,
  Repository,
  type StoredEvent,
  StoredEvents,
  streamOf,
} from '#event-store';
import type { Caller } from '#principal';
import { AccountRows, type Secrets } from './account-rows.js';
import type { Account, PlayerEvent } from './domain/account.js';
import type { Decision } from './domain/decisions.js';
import { PlayerNotFound } from './domain/refusals.js';
import { PLAYER } from './player.aggregate.js';
import { PlayerChanges } from './player-changes.js';
import { PlayerDirectory } from './player-directory.js';
import { accountView } from './player.entity.js';

const PAGE = 200;

export interface AccountCaller extends Caller {
  readonly playerId: string;
}

/** The base of a command that says no more than on which player, and by whom. */
export abstract class OnAccount<Result = AccountView> extends Command<Result> {
  constructor(readonly caller: AccountCaller) {
    super();
  }
}

/** Changes a player's rows together with their stream. */
@Injectable()
export class PlayerRepository extends Repository<Account, PlayerEvent> {
  constructor(
    store: EventStore,
    private readonly rows: AccountRows,
    private readonly directory: PlayerDirectory,
    private readonly changes: PlayerChanges,
    private readonly reactors: Reactors,
    private readonly storedEvents: StoredEvents,
    private readonly allAggregates: Aggregates,
  ) {
    super(PLAYER, store);
  }

  /** A command with `secrets` takes no key, since a retry could not be told from another request. */
  async change(
    caller: AccountCaller,
    command: string,
    decide: Decision,
    secrets?: Secrets,
  ): Promise<AccountView> {
    const id = readPlayerId(caller.playerId);

    // These routes never refuse a reused key, so each of their requests has keys of its own.
    const idempotencyKey = secrets
      ? undefined
      : caller.idempotencyKey && `${command} ${id} ${caller.idempotencyKey}`;
    const { state } = await this.execute(
      id,
      { ...caller, idempotencyKey },
      { command },
      (account, at, version) => {
        if (!account) throw new PlayerNotFound();
        const events = decide(account, caller.by);
        return { events, rows: this.rows.of(events, { account, version, at }, secrets) };
      },
    )
      // Also after a failure, which may have come after the commit.
      .finally(() => this.changes.announce(id));

    // Their games end before the reply.
    if (state.status !== 'active') await this.reactors.reactToLast(streamOf(PLAYER, id));
    return {
      ...accountView(await this.directory.require(id)),
      status: state.status,
      ...(secrets?.name && { name: secrets.name }),
    };
  }

  async historyWithActors(playerId: string): Promise<(Recorded<PlayerEvent> & { actor: string | null })[]> {
    const history = [];
    const streams = [streamOf(PLAYER, playerId)];
    const pages = readPages<StoredEvent>(PAGE, (last) =>
      this.storedEvents.search({ streams, after: last?.position, limit: PAGE }),
    );
    for await (const page of pages)
      for (const event of page)
        history.push({ ...(this.allAggregates.upcast(event) as Recorded<PlayerEvent>), actor: event.actor });
    return history;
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
