import { Injectable, Logger, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { CommandBus, QueryBus } from '@nestjs/cqrs';
import { v7 as uuidv7 } from 'uuid';
import { COMPUTER_ID, type ErrorCode, type Game } from '#contract';
import { Pacer } from '#event-store';
import { DropDisc, GameRepository, isComputerToMove, ListComputerTurns, ReplayGame } from '#games';
import { MAX_QUEUED_MOVES, SearchPool } from './search-pool.js';

/** It looks for its turns as soon as a command on this node gives it one, and this often for those of a node that died. */
const LOOK_MS = 1000;

/** With the look before it and the commit after, well within two seconds. */
const THINKING_MS = 1200;

/** On a clock, it spends this share of what it has left. */
const SHARE_OF_CLOCK = 1 / 20;

/** Another node was quicker, or the player has resigned. */
const MOVED_ON: readonly unknown[] = ['version-conflict', 'game-over'] satisfies ErrorCode[];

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
    private readonly games: GameRepository,
  ) {}

  onApplicationBootstrap(): void {
    this.games.onChange((game) => {
      if (isComputerToMove(game)) this.pacer.runWithin(0);
    });
    this.pacer.runWithin(0);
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
    return LOOK_MS;
  }

  private async move(game: Game): Promise<void> {
    const { id, computer, clock, turn } = game;
    if (!computer || !turn) return;

    try {
      const withinMs = Math.min(THINKING_MS, (clock?.remainingMs[turn] ?? Infinity) * SHARE_OF_CLOCK);
      await this.drop(game, await this.pool.move(game, computer, withinMs));
    } catch (error) {
      this.logger.warn(`The computer will try its move in ${id} again: ${String(error)}`);
    }
  }

  private async drop({ id: gameId, version: expectedVersion, moves }: Game, column: number): Promise<void> {
    try {
      await this.commands.execute(
        new DropDisc({ gameId, expectedVersion, requestId: uuidv7(), ...SEAT }, column),
      );
    } catch (error) {
      if (!MOVED_ON.includes((error as { code?: string }).code)) throw error;
      // An offer of a draw changes the version, and not the position.
      const latest = await this.queries.execute(new ReplayGame(gameId, {}));
      if (latest.version > expectedVersion && latest.moves.length === moves.length)
        await this.drop(latest, column);
    }
  }
}
