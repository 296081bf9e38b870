import { Injectable, Logger, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { CommandBus, QueryBus } from '@nestjs/cqrs';
import { v7 as uuidv7 } from 'uuid';
import { COMPUTER_ID, ERROR_STATUS, type Game } from '#contract';
import { LogWriter, Pacer } from '#event-store';
import { DropDisc, ListComputerTurns } from '#games';
import { MAX_QUEUED_MOVES, SearchPool } from './search-pool.js';

/** It looks for its turns this soon after any command on this node, and this often for those of a node that died. */
const LOOK_MS = { afterCommand: 100, otherwise: 1000 };

/** With the look before it and the commit after, well within two seconds. */
const THINKING_MS = 1200;

/** On a clock, it spends this share of what it has left. */
const SHARE_OF_CLOCK = 1 / 20;

const SEAT = { actor: COMPUTER_ID, playerId: COMPUTER_ID, tokenHash: '', isSuspended: false };

/** Plays the computer's side. It keeps no state that matters: the read model says whose turn it is. */
@Injectable()
export class Opponent implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly logger = new Logger(Opponent.name);
  private readonly pacer = new Pacer(() => this.look());
  private readonly thinking = new Map<string, Promise<unknown>>();

  constructor(
    private readonly commands: CommandBus,
    private readonly queries: QueryBus,
    private readonly pool: SearchPool,
    private readonly writer: LogWriter,
  ) {}

  onApplicationBootstrap(): void {
    this.writer.onAppend(() => this.pacer.runWithin(LOOK_MS.afterCommand));
    this.pacer.runWithin(LOOK_MS.afterCommand);
  }

  async onModuleDestroy(): Promise<void> {
    await this.pacer.stop();
    await Promise.all(this.thinking.values());
  }

  private async look(): Promise<number> {
    try {
      const turns = new ListComputerTurns([...this.thinking.keys()], MAX_QUEUED_MOVES - this.thinking.size);
      for (const game of await this.queries.execute(turns)) {
        this.thinking.set(
          game.id,
          this.move(game).finally(() => this.thinking.delete(game.id)),
        );
      }
    } catch (error) {
      this.logger.warn(`The computer will look for its turns again: ${String(error)}`);
    }
    return LOOK_MS.otherwise;
  }

  private async move(game: Game): Promise<void> {
    const { id: gameId, version: expectedVersion, computer, clock, turn } = game;
    if (!computer || !turn) return;
    try {
      const withinMs = Math.min(THINKING_MS, (clock?.remainingMs[turn] ?? Infinity) * SHARE_OF_CLOCK);
      const column = await this.pool.move(game, computer, withinMs);
      await this.commands.execute(
        new DropDisc({ gameId, expectedVersion, requestId: uuidv7(), ...SEAT }, column),
      );
    } catch (error) {
      // A refusal means that the game has moved on: another node was quicker, or the player has resigned.
      const isRefusal = Object.hasOwn(ERROR_STATUS, String((error as { code?: string }).code));
      if (!isRefusal) this.logger.warn(`The computer will try its move in ${gameId} again: ${String(error)}`);
    }
  }
}
