import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { Database } from '#database';

const DUE = 'SELECT id FROM games WHERE computer_to_move AND id <> ALL ($1) ORDER BY counted_from LIMIT $2';

/** The ids of the games in which the computer is to move, longest waiting first. They may have moved on since. */
export class ListComputerTurns extends Query<string[]> {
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

  async execute({ except, limit }: ListComputerTurns): Promise<string[]> {
    return (await this.database.query<{ id: string }[]>(DUE, [except, limit])).map(({ id }) => id);
  }
}
