import { Injectable } from '@nestjs/common';
import { Database } from '#database';
import { type InlineRow, KeyedQueue, RowRefused, streamOf, Texts } from '#event-store';
import { nameKey } from '#players';
import { GROUP } from './group.repository.js';

const CLASHES =
  'SELECT FROM unnest($2::text[]) AS other WHERE plain_key_of(other) = plain_key_of($1) LIMIT 1';

class GroupNameTaken extends Error {
  readonly code = 'name-taken';
  override readonly message = 'Another group has that name, or one that reads the same.';
}

/** For a decision that gives a group a name. It throws if the name is taken, and otherwise gives a row that keeps it free until the append. */
type Claim = () => InlineRow;

/** Only a group that stands has a name, and no two read the same, by the rule for players' names. */
@Injectable()
export class GroupNames {
  private readonly queue = new KeyedQueue();

  constructor(
    private readonly database: Database,
    private readonly texts: Texts,
  ) {}

  /** In the order of the ids, with `null` for a deleted group. */
  of(ids: readonly string[]): Promise<(string | null)[]> {
    return this.texts.read(ids.map((id) => ({ stream: streamOf(GROUP, id), version: 1 })));
  }

  /** Runs the command again if another node has changed a name meanwhile. */
  claiming<Result>(id: string, name: string, command: (claim: Claim) => Promise<Result>): Promise<Result> {
    return this.queue.run(GROUP.category, async () => {
      for (;;) {
        const { titles, unchanged } = await this.texts.otherTitles(GROUP.category, streamOf(GROUP, id));
        const clashes = await this.database.query<unknown[]>(CLASHES, [
          nameKey(name),
          titles.map(({ text }) => nameKey(text)),
        ]);
        try {
          return await command(() => {
            if (clashes.length > 0) throw new GroupNameTaken();
            return unchanged;
          });
        } catch (error) {
          if (!(error instanceof RowRefused)) throw error;
        }
      }
    });
  }
}
