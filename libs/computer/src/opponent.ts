import { Injectable, Logger, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { CommandBus, QueryBus } from '@nestjs/cqrs';
import { v7 as uuidv7 } from 'uuid';
import { COMPUTER_ID, type ErrorCode } from '#contract';
import { LogTail, Pacer, REST_MS } from '#event-store';
import {
  colorToMove,
  type ComputerTurn,
  DropDisc,
  type Game,
  GameRepository,
  isComputerToMove,
  ListComputerTurns,
} from '#games';
import { MAX_QUEUED_MOVES, SearchPool } from './search-pool.js';

/** It hears at once of a turn that this node gives it. This often, it looks for those of a node that died. */
const LOOK_MS = 1000;

/** Time for the read model to catch up with what came before a restart. */
const FIRST_LOOK_MS = 100;

/** With the commit after it, well within two seconds. */
const THINKING_MS = 1200;

/** On a clock, it spends this share of what it has left. */
const SHARE_OF_CLOCK = 1 / 20;

/** Another node was quicker, or the player has resigned or offered a draw. */
const MOVED_ON: readonly unknown[] = ['version-conflict', 'game-over'] satisfies ErrorCode[];

const SEAT = { actor: COMPUTER_ID, playerId: COMPUTER_ID, tokenHash: '', isSuspended: false };

/** Plays the computer's side. It keeps no state that matters: the read model says whose turn it is. */
@Injectable()
export class Opponent implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly logger = new Logger(Opponent.name);
  private readonly pacer = new Pacer(() => this.look());
  private readonly thinking = new Map<string, Promise<unknown>>();
  private isStopping = false;

  constructor(
    private readonly commands: CommandBus,
    private readonly queries: QueryBus,
    private readonly games: GameRepository,
    private readonly pool: SearchPool,
    private readonly tail: LogTail,
  ) {}

  onApplicationBootstrap(): void {
    this.games.onChange((game) => this.consider(game));
    this.tail.onMove(() => this.pacer.runWithin(LOOK_MS));
    this.pacer.runWithin(FIRST_LOOK_MS);
  }

  async onModuleDestroy(): Promise<void> {
    this.isStopping = true;
    await this.pacer.stop();
    await Promise.all(this.thinking.values());
  }

  private async look(): Promise<number> {
    try {
      const turns = new ListComputerTurns([...this.thinking.keys()], MAX_QUEUED_MOVES - this.thinking.size);
      for (const gameId of await this.queries.execute(turns)) this.consider(await this.games.load(gameId));
    } catch (error) {
      this.logger.warn(`The computer will look for its turns again: ${String(error)}`);
    }
    return this.tail.isQuiet ? REST_MS : LOOK_MS;
  }

  private consider(game: Game): void {
    const { id } = game;
    if (!isComputerToMove(game) || this.thinking.has(id)) return;
    if (this.isStopping || this.thinking.size >= MAX_QUEUED_MOVES) return;

    const done = this.move(game)
      .catch((error: unknown) =>
        this.logger.warn(`The computer will try its move in ${id} again: ${String(error)}`),
      )
      .finally(() => this.thinking.delete(id));
    this.thinking.set(id, done);
  }

  private async move(game: ComputerTurn, chosen?: number): Promise<void> {
    const { id: gameId, version: expectedVersion, clock } = game;
    const withinMs = Math.min(
      THINKING_MS,
      (clock?.remainingMs[colorToMove(game)] ?? Infinity) * SHARE_OF_CLOCK,
    );
    const column = chosen ?? (await this.pool.move(game.board.shape, game.moves, game.computer, withinMs));

    try {
      await this.commands.execute(
        new DropDisc({ gameId, expectedVersion, requestId: uuidv7(), ...SEAT }, column),
      );
    } catch (error) {
      if (!MOVED_ON.includes((error as { code?: string }).code)) throw error;
      const latest = await this.games.load(gameId);
      if (latest.version > expectedVersion && isComputerToMove(latest))
        await this.move(latest, latest.moves.length === game.moves.length ? column : undefined);
    }
  }
}
