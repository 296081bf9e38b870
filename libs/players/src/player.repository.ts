import { Injectable } from '@nestjs/common';
import { Command } from '@nestjs/cqrs';
import { type Account as AccountView, readId } from '#contract';
import {
  Aggregates,
  appendAfter,
  type Decide,
  EventStore,
  type Fold,
  Reactors,
  readPages,
  type Recorded,
  Repository,
  retryOnConflict,
  type StoredEvent,
  StoredEvents,
  streamOf,
  WrongExpectedVersion,
} from '#event-store';
import type { Caller } from '#principal';
import { AccountRows, type Secrets } from './account-rows.js';
import type { Account, PlayerEvent } from './domain/account.js';
import type { Decision } from './domain/decisions.js';
import { type JointDecision, loadJoined } from './domain/merges.js';
import { AccountMerged, PlayerNotFound } from './domain/refusals.js';
import { PLAYER } from './player.aggregate.js';
import { PlayerChanges } from './player-changes.js';
import { PlayerDirectory } from './player-directory.js';
import { accountView } from './player.entity.js';

const PAGE = 200;

interface Run {
  readonly command: string;
  /** The one that it gives the player. */
  readonly name?: string;
  /** The ids of all whom it may change, if that is more than one. */
  readonly touched?: readonly string[];
}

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
  change(caller: AccountCaller, command: string, decide: Decision, secrets?: Secrets): Promise<AccountView> {
    const keyed = secrets ? { ...caller, idempotencyKey: undefined } : caller;
    return this.run(keyed, { command, name: secrets?.name }, (account, at, version) => {
      const events = decide(account, caller.by);
      return { events, rows: this.rows.of(events, { account, version, at }, secrets) };
    });
  }

  /** One append may change this account, those that are `named`, and all that merges have joined to them. */
  changeJointly(
    caller: AccountCaller,
    command: string,
    decide: JointDecision,
    named: readonly string[] = [],
    secretsOf: (playerId: string) => Secrets | undefined = () => undefined,
  ): Promise<AccountView> {
    const id = readPlayerId(caller.playerId);
    return retryOnConflict(async () => {
      const folds = await loadJoined([id, ...named], (other) => this.load(other));
      const foldOf = (other: string): Fold<Account> & { state: Account } => {
        const fold = folds.get(other);
        // It has been joined since they were loaded.
        if (!fold) throw new WrongExpectedVersion(streamOf(PLAYER, other));
        if (!fold.state) throw new PlayerNotFound();
        return { ...fold, state: fold.state };
      };

      return this.run(caller, { command, touched: [...folds.keys()] }, (account, at, version) => {
        const decided = decide(account, caller.by, (other) => foldOf(other).state);
        const events = decided.filter(({ data }) => data.playerId === id);
        const others = decided
          .filter((event) => !events.includes(event))
          .map((event) => ({ event, fold: foldOf(event.data.playerId) }));
        return {
          events,
          otherStreams: others.map(({ event, fold }) => appendAfter(fold, [event])),
          rows: [
            ...this.rows.of(events, { account, version, at }, secretsOf(id)),
            ...others.flatMap(({ event, fold }) =>
              this.rows.of(
                [event],
                { account: fold.state, version: fold.version, at },
                secretsOf(event.data.playerId),
              ),
            ),
          ],
        };
      });
    });
  }

  async historyWithActors(playerId: string): Promise<(Recorded<PlayerEvent> & { actor: string | null })[]> {
    const history = [];
    const streams = [streamOf(PLAYER, playerId)];
    const pages = readPages<StoredEvent>(PAGE, (last) =>
      this.storedEvents.search({ streams, after: last?.position, limit: PAGE }),
    );
    for await (const page of pages)
      for (const event of page)
        history.push({ ...this.allAggregates.upcast<PlayerEvent>(event), actor: event.actor });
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

  private async run(
    caller: AccountCaller,
    { command, name, touched }: Run,
    decide: (account: Account, at: number, version: number) => ReturnType<Decide<Account, PlayerEvent>>,
  ): Promise<AccountView> {
    const id = readPlayerId(caller.playerId);
    const ids = touched ?? [id];

    // These routes never refuse a reused key, so each of their requests has keys of its own.
    const idempotencyKey = caller.idempotencyKey && `${command} ${id} ${caller.idempotencyKey}`;
    const { state } = await this.execute(
      id,
      { ...caller, idempotencyKey },
      { command },
      (account, at, version) => {
        if (!account) throw new PlayerNotFound();
        return decide(account, at, version);
      },
    )
      // Also after a failure, which may have come after the commit.
      .finally(() => ids.forEach((changed) => this.changes.announce(changed)))
      .catch(async (error: unknown) => {
        if (!(error instanceof AccountMerged)) throw error;
        throw await this.directory.refusalOfMerged(error.playerId, { isOwner: caller.by.kind === 'player' });
      });

    // Their games end before the reply.
    if (state.status !== 'active' || state.mergedInto)
      for (const changed of ids) await this.reactors.reactToLast(streamOf(PLAYER, changed));
    const { mergedInto, ...account } = accountView(await this.directory.require(id));
    return {
      ...account,
      status: state.status,
      ...(state.mergedInto && { mergedInto: state.mergedInto }),
      ...(name && { name }),
    };
  }
}

/** For a change, which takes no name, since that can change hands. */
export function readPlayerId(text: string): string {
  const id = readId(text);
  if (!id) throw new PlayerNotFound('This route takes an id. GET /v1/players/{name} gives it.');
  return id;
}
