import type { EntityManager } from 'typeorm';
import type { Database } from '#database';
import { EMPTY_HEAD, type Head } from '../../postgres/chain.js';
import { hasHeadSql, HEAD_POSITION_SQL, HEAD_SQL } from '../../postgres/log-sql.js';
import type { Projection } from './projection.js';

export interface Checkpoint {
  readonly generation: number;
  readonly codeVersion: number;
  readonly position: number;
  readonly state: 'building' | 'live' | 'retired' | 'scratch';
}

/** The head of the log and a projection's generations, oldest first, as of one instant. */
export interface CheckpointStatus {
  readonly head: Head;
  readonly generations: readonly Checkpoint[];
}

const PURGE_BATCH = 5000;

export function liveOf({ generations }: CheckpointStatus): Checkpoint {
  const live = generations.find(({ state }) => state === 'live');
  if (!live) throw new Error('A projection has no live checkpoint. Restart the service to make one.');
  return live;
}

/** The SQL by which all nodes agree on how far one projection is. */
export class Checkpoints {
  constructor(
    private readonly database: Database,
    private readonly projection: Projection,
  ) {}

  /** A scratch copy that has lain for an hour has lost its owner, and counts as retired. */
  async status(manager = this.database.dataSource.manager): Promise<CheckpointStatus> {
    const generations = await manager.query<(Checkpoint & { head: Head | null })[]>(
      `SELECT generation, code_version AS "codeVersion", position,
              CASE WHEN state = 'scratch' AND touched_at < now() - interval '1 hour' THEN 'retired' ELSE state END AS state,
              ${HEAD_SQL} AS head
         FROM checkpoints WHERE projection = $1 ORDER BY generation`,
      [this.projection.name],
    );
    return { head: generations[0]?.head ?? EMPTY_HEAD, generations };
  }

  /**
   * Runs `apply` and moves the checkpoint, together: to where `apply` says that it stopped, or else all the way. Resolves
   * with the position reached, which is the old one if another node is doing so, or has, or if the log has lost the
   * `head` under which the batch was read. A live batch does not wait
   * for the disk: if a crash loses it, it is applied again. A rebuild's does, or the embedded database might lose them all.
   */
  advance(
    from: Checkpoint,
    to: number,
    head: Head,
    apply: (transaction: EntityManager) => Promise<number | undefined>,
  ): Promise<number> {
    return this.database.transaction(async (transaction) => {
      const [, moved] = await transaction.query<[unknown, number]>(
        `UPDATE checkpoints SET position = $4
          WHERE (projection, generation) = (
            SELECT projection, generation FROM checkpoints
             WHERE projection = $1 AND generation = $2 AND position = $3 AND state <> 'retired'
               AND ${hasHeadSql('$5', '$6')}
               FOR UPDATE SKIP LOCKED)
      RETURNING CASE WHEN state = 'live' THEN set_config('synchronous_commit', 'off', true) END`,
        [this.projection.name, from.generation, from.position, to, head.position, head.hash],
      );
      if (moved === 0) return from.position;

      const reached = (await apply(transaction)) ?? to;
      if (reached < to) {
        await transaction.query(
          'UPDATE checkpoints SET position = $3 WHERE projection = $1 AND generation = $2',
          [this.projection.name, from.generation, reached],
        );
      }
      return reached;
    });
  }

  /** Begins a generation if there is none, or this code is newer than the newest, or a rebuild is wanted. */
  beginGeneration({ rebuild }: { rebuild: boolean }): Promise<void> {
    const { name, version } = this.projection;

    return this.alone(async (transaction) => {
      const newest = (await this.status(transaction)).generations.findLast(
        ({ generation }) => generation > 0,
      );
      const isNeeded = !newest || newest.codeVersion < version || (rebuild && newest.state === 'live');
      if (!isNeeded) return;

      await transaction.query(
        `UPDATE checkpoints SET state = 'retired' WHERE projection = $1 AND state = 'building'`,
        [name],
      );
      // An older node never rebuilds downwards: it leaves the new generation to the newer code.
      await transaction.query(
        'INSERT INTO checkpoints (projection, generation, code_version, state) VALUES ($1, $2, $3, $4)',
        [
          name,
          (newest?.generation ?? 0) + 1,
          Math.max(version, newest?.codeVersion ?? 0),
          newest ? 'building' : 'live',
        ],
      );
    });
  }

  /** Makes a built generation the live one, unless that would take readers back in time. A live one that is beyond
   * the head has seen events that the log has lost, and gives way too. */
  flipTo({ generation }: Checkpoint): Promise<void> {
    const built = [this.projection.name, generation];

    return this.alone(async (transaction) => {
      const [, retired] = await transaction.query<[unknown, number]>(
        `UPDATE checkpoints SET state = 'retired'
          WHERE projection = $1 AND state = 'live'
            AND least(position, ${HEAD_POSITION_SQL}) <= (
            SELECT position FROM checkpoints WHERE projection = $1 AND generation = $2 AND state = 'building')`,
        built,
      );
      if (retired === 0) return;
      await transaction.query(
        `UPDATE checkpoints SET state = 'live' WHERE projection = $1 AND generation = $2`,
        built,
      );
    });
  }

  /** Deletes a batch of a retired generation's rows, and its checkpoint once there are none. */
  async purge({ generation }: Checkpoint): Promise<void> {
    for (const table of Object.keys(this.projection.tables)) {
      // Counts the rows found, not those deleted: another node may be deleting the same ones.
      const [{ found }] = await this.database.query<[{ found: number }]>(
        `WITH batch AS (SELECT ctid FROM ${table} WHERE generation = $1 LIMIT $2),
              gone AS (DELETE FROM ${table} WHERE ctid = ANY (ARRAY(TABLE batch)))
         SELECT count(*) AS found FROM batch`,
        [generation, PURGE_BATCH],
      );
      if (found > 0) return;
    }
    await this.database.query('DELETE FROM checkpoints WHERE projection = $1 AND generation = $2', [
      this.projection.name,
      generation,
    ]);
  }

  /** Generations begin and change places under one lock. */
  private alone(work: (transaction: EntityManager) => Promise<void>): Promise<void> {
    return this.database.transaction(async (transaction) => {
      await transaction.query(`SELECT pg_advisory_xact_lock(x'666f7572'::integer, 2)`);
      await work(transaction);
    });
  }
}

/** For other libraries' SQL: the position as of which a projection's views stand. */
export function livePositionSql(projection: string): string {
  return `(SELECT position FROM checkpoints WHERE projection = ${projection} AND state = 'live')`;
}
