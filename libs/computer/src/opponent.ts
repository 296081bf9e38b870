import { Injectable, Logger, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { CommandBus, QueryBus } from '@nestjs/cqrs';
import { v7 as uuidv7 } from 'uuid';
import { COMPUTER_ID, type ErrorCode } from '#contract';
import { Feed, Pacer, Projections, REST_MS } from '#event-store';
import {
  colorToMove,
  type ComputerTurn,
  DropDisc,
  GameRepository,
  isComputerToMove,
  ListComputerTurns,
} from '#games';
import { asPlayer } from '#principal';
import { MAX_QUEUED_MOVES, SearchPool } from './search-pool.js';

/** It hears at once of a turn that this node gives it. This often, it looks for those of a node that died. */
const LOOK_MS = 1000;

/** With the commit after it, well within two seconds. */
const THINKING_MS = 1200;

/** On a clock, it spends this share of what it has left. */
const SHARE_OF_CLOCK = 1 / 20;

/** Another node was quicker, or the player has resigned or offered a draw. */
const MOVED_ON: readonly unknown[] = ['version-conflict', 'game-over'] satisfies ErrorCode[];

/** Plays the computer's side. It keeps no state that matters: the read model says whose turn it is. */
@Injectable()
export class Opponent implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly logger = new Logger(Opponent.name);
  private readonly pacer = new Pacer(() => this.look());
  private readonly thinking = new Map<string, Promise<unknown>>();
  private hasLooked = false;
  private isStopping = false;

  constructor(
    private readonly commands: CommandBus,
    private readonly queries: QueryBus,
    private readonly games: GameRepository,
    private readonly pool: SearchPool,
    private readonly feed: Feed,
    private readonly projections: Projections,
  ) {}

  onApplicationBootstrap(): void {
    this.games.onChange((game) => {
      if (isComputerToMove(game)) this.consider(game.id);
    });
    this.feed.subscribe(() => this.pacer.runWithin(LOOK_MS));
    this.pacer.runWithin(0);
  }

  async onModuleDestroy(): Promise<void> {
    this.isStopping = true;
    await this.pacer.stop();
    await Promise.all(this.thinking.values());
  }

  private async look(): Promise<number> {
    try {
      // While games are played, the projection keeps up by itself, and is not to be hurried.
      const isFresh =
        (!this.hasLooked || this.feed.isQuiet) && (await this.projections.untilFresh('games')) === 0;
      this.hasLooked = true;

      const turns = new ListComputerTurns([...this.thinking.keys()], MAX_QUEUED_MOVES - this.thinking.size);
      for (const gameId of await this.queries.execute(turns)) this.consider(gameId);
      if (isFresh && this.feed.isQuiet) return REST_MS;
    } catch (error) {
      this.logger.warn(`The computer will look for its turns again: ${String(error)}`);
    }
    return LOOK_MS;
  }

  private consider(gameId: string): void {
    if (this.isStopping || this.thinking.has(gameId) || this.thinking.size >= MAX_QUEUED_MOVES) return;

    const done = this.move(gameId)
      .catch((error: unknown) =>
        this.logger.warn(`The computer will try its move in ${gameId} again: ${String(error)}`),
      )
      .finally(() => this.thinking.delete(gameId));
    this.thinking.set(gameId, done);
  }

  /** It goes by the log: the read model may be behind, and the answer to a retry is of an earlier turn. */
  private async move(gameId: string, refused?: { game: ComputerTurn; column: number }): Promise<void> {
    const game = await this.games.require(gameId);
    if (!isComputerToMove(game) || game.version === refused?.game.version) return;

    const column = refused?.game.moves.length === game.moves.length ? refused.column : await this.think(game);
    const target = { gameId, expectedVersion: game.version, requestId: uuidv7(), by: asPlayer(COMPUTER_ID) };
    try {
      await this.commands.execute(new DropDisc(target, column));
    } catch (error) {
      if (!MOVED_ON.includes((error as { code?: string }).code)) throw error;
      await this.move(gameId, { game, column });
    }
  }

  private think(game: ComputerTurn): Promise<number> {
    const remainingMs = game.clock?.remainingMs[colorToMove(game)] ?? Infinity;
    return this.pool.move(
      game.board.shape,
      game.moves,
      game.computer,
      Math.min(THINKING_MS, remainingMs * SHARE_OF_CLOCK),
    );
  }
}
