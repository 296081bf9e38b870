import { Injectable } from '@nestjs/common';
import { v7 as uuidv7 } from 'uuid';
import { SYSTEM } from '#contract';
import {
  type Change,
  CommandRunner,
  type Decision,
  EventSchemas,
  LogReader,
  LogWriter,
  type Recorded,
} from '#event-store';
import type { Caller, Origin } from '#http';
import { Suspended } from '#players';
import type { GameCreated, GameEvent } from './domain/events.js';
import { evolve } from './domain/game.aggregate.js';
import type { Game } from './domain/game.js';
import type { Expectation } from './domain/preconditions.js';
import type { Now } from './domain/time.js';
import { found, streamOf } from './game-id.js';
import { Timekeeper } from './live/timekeeper.js';

export type GameChange = Change<Game, GameEvent>;

export interface GameTarget extends Origin, Expectation {
  readonly gameId: string;
}

export type PlayerTarget = GameTarget & Caller;

/**
 * A command's name and arguments. Their fingerprint is stored for ever, so an argument that is added later must be
 * left out wherever it has its default.
 */
export interface Request {
  readonly command: string;
  readonly [argument: string]: unknown;
}

@Injectable()
export class GameRepository {
  private readonly runner: CommandRunner<Game, GameEvent>;
  private readonly listeners: ((game: Game) => void)[] = [];

  constructor(
    private readonly log: LogReader,
    private readonly time: Timekeeper,
    writer: LogWriter,
    schemas: EventSchemas,
  ) {
    this.runner = new CommandRunner<Game, GameEvent>(log, writer, evolve);
    // Version 2 may have a clock, the computer, or another player first. Older code would misplay such a game.
    schemas.register(
      'GameCreated',
      [(data: object) => data],
      ({ clock, computer, first }: GameCreated['data']) => ((clock ?? computer ?? first) ? 2 : 1),
    );
  }

  /** Throws `Overtaken` if the stream that it writes `alongside` has moved on. */
  async create(
    target: PlayerTarget,
    request: Request,
    decide: () => Decision<GameEvent>,
  ): Promise<GameChange> {
    const { gameId, actor, requestId, idempotencyKey } = target;
    const change = await this.runner.start(
      streamOf(gameId),
      { actor, requestId, idempotencyKey, request },
      () => {
        requireUnsuspended(target);
        return decide();
      },
    );
    return this.announce(change);
  }

  async execute(
    target: GameTarget | PlayerTarget,
    request: Request,
    decide: (game: Game, now: Now) => GameEvent[],
  ): Promise<GameChange> {
    const { actor, requestId, idempotencyKey, expectedVersion } = target;
    const stream = streamOf(target.gameId);
    const context = {
      actor,
      requestId,
      idempotencyKey,
      request: Object.assign({ stream, expectedVersion }, request),
    };
    await this.time.getInTouch();
    const change = await this.runner.execute(stream, context, (game, at) => {
      requireUnsuspended(target);
      return decide(game, this.time.now(at));
    });
    return this.announce(found(change));
  }

  /** For a result with no events. It comes back as it is, unless another attempt with the key has had its own. */
  async keepReceipt(
    { actor, requestId, idempotencyKey }: Origin,
    request: Request,
    change: GameChange,
  ): Promise<GameChange> {
    const answer = { stream: streamOf(change.state.id), version: change.state.version };
    return (await this.runner.keepReceipt({ actor, requestId, idempotencyKey, request }, answer)) ?? change;
  }

  async load(gameId: string): Promise<Game> {
    return found(await this.runner.load(streamOf(gameId)));
  }

  history(gameId: string, afterVersion?: number, limit?: number): Promise<Recorded<GameEvent>[]> {
    return this.log.readStream(streamOf(gameId), afterVersion, limit);
  }

  /** Hears of the game after each command that this node accepts. It is a hint: another node's are not heard. */
  onChange(listener: (game: Game) => void): void {
    this.listeners.push(listener);
  }

  private announce(change: GameChange): GameChange {
    for (const listener of this.listeners) listener(change.state);
    return change;
  }
}

/** As part of the decision, so that a retry of an earlier command still gets its result. */
function requireUnsuspended({ isSuspended }: Origin & { isSuspended?: boolean }): void {
  if (isSuspended) throw new Suspended();
}

export function bySystem(gameId: string): GameTarget {
  return { gameId, actor: SYSTEM, requestId: uuidv7() };
}
