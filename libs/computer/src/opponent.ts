import { Injectable } from '@nestjs/common';
import { CommandBus, QueryBus } from '@nestjs/cqrs';
import { v7 as uuidv7 } from 'uuid';
import { COMPUTER_ID, type ErrorCode } from '#contract';
import { type AsStored, type Due, type DueQuery, type DueWork, Poller } from '#event-store';
import {
  colorToMove,
  type ComputerTurn,
  DropDisc,
  GameRepository,
  isComputerToMove,
  ListComputerTurns,
} from '#games';
import { asPlayer } from '#principal';
import { opponentOf } from '#rules';
import { SearchPool } from './search-pool.js';

/** With the commit after it, well within two seconds. */
const THINKING_MS = 1200;

/** On a clock, it spends this share of what it has left. */
const SHARE_OF_CLOCK = 1 / 20;

/** And `perfect` up to this, to keep a win or a draw. */
const MOST_OF_CLOCK = 1 / 3;

/** Another node was quicker, or the player has resigned or offered a draw. */
const MOVED_ON: readonly unknown[] = ['version-conflict', 'game-over'] satisfies ErrorCode[];

/** Plays the computer's side. */
@Injectable()
export class Opponent implements DueWork {
  readonly name = 'computer’s turns';
  readonly projection = 'games';
  /** It hears at once of a turn that this node gives it. This often, it looks for those of a node that died. */
  readonly everyMs = 1000;
  readonly limit = 200;

  constructor(
    private readonly commands: CommandBus,
    private readonly queries: QueryBus,
    private readonly games: GameRepository,
    private readonly pool: SearchPool,
    poller: Poller,
  ) {
    poller.register(this);
  }

  find({ except, limit }: DueQuery): Promise<Due[]> {
    return this.queries.execute(new ListComputerTurns(except, limit));
  }

  dueAfter(events: readonly AsStored[]): Due[] {
    const games = events.map(({ stream }) => this.games.remembered(stream));
    return games
      .filter((game) => game !== undefined && isComputerToMove(game))
      .map((game) => ({ id: game.id, owner: playerIn(game) }));
  }

  /** It goes by the log, since the read model may be behind. */
  async send(gameId: string, refused?: { game: ComputerTurn; column: number }): Promise<void> {
    const game = await this.games.require(gameId);
    if (!isComputerToMove(game) || game.version === refused?.game.version) return;

    const column = refused?.game.moves.length === game.moves.length ? refused.column : await this.think(game);
    if (column === undefined) return;

    const caller = { gameId, expectedVersion: game.version, requestId: uuidv7(), by: asPlayer(COMPUTER_ID) };
    try {
      await this.commands.execute(new DropDisc(caller, column));
    } catch (error) {
      if (!MOVED_ON.includes((error as { code?: string }).code)) throw error;
      await this.send(gameId, { game, column });
    }
  }

  private think(game: ComputerTurn): Promise<number | undefined> {
    const remainingMs = game.clock?.remainingMs[colorToMove(game)] ?? Infinity;
    const search = {
      shape: game.board.shape,
      moves: game.moves,
      level: game.computer,
      usualMs: Math.min(THINKING_MS, remainingMs * SHARE_OF_CLOCK),
      atMostMs: remainingMs * MOST_OF_CLOCK,
    };
    return this.pool.move(search, playerIn(game));
  }
}

function playerIn(game: ComputerTurn): string {
  return game.players[opponentOf(colorToMove(game))];
}
