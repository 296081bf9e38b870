import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { COMPUTER_ID } from '#contract';
import { Database } from '#database';
import type { Due } from '#event-store';

const DUE = `
  SELECT id, owner
    FROM (SELECT id, owner, counted_from, row_number() OVER (PARTITION BY owner ORDER BY counted_from) AS place
            FROM games, coalesce(nullif(first_player, $3), second_player) AS owner
           WHERE computer_to_move) AS turns
   WHERE id <> ALL ($1)
   ORDER BY place, counted_from
   LIMIT $2`;

/**
 * The games in which the computer is to move, with its opponent as their owner: each player's longest waiting, then each
 * one's second, and so on. They may have moved on since.
 */
export class ListComputerTurns extends Query<Due[]> {
  constructor(
    readonly except: readonly string[],
    readonly limit: number,
  ) {
    super();
  }
}

@QueryHandler(ListComputerTurns)
export class ListComputerTurnsHandler implements IQueryHandler<ListComputerTurns> {
  constructor(private readonly database: Database) {}

  execute({ except, limit }: ListComputerTurns): Promise<Due[]> {
    return this.database.query<Due[]>(DUE, [except, limit, COMPUTER_ID]);
  }
}
