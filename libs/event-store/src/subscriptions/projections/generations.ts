import type { EntityManager } from 'typeorm';
import type { Database } from '#database';
import { hasHeadSql } from '../../postgres/log-sql.js';
import { type Checkpoint, checkpointSql, isLostSql, moveSql } from '../checkpoint.js';
import type { Projection } from './projection.js';

/** One copy of a projection's rows, and how far it is. Readers see the live one. */
export interface Generation extends Checkpoint {
  readonly generation: number;
  readonly codeVersion: number;
  readonly state: 'building' | 'live' | 'retired' | 'scratch';
}

const PURGE_BATCH = 5000;

export function liveOf(generations: readonly Generation[]): Generation {
  const live = generations.find(({ state }) => state === 'live');
  if (!live) throw new Error('A projection has no live checkpoint. Restart the service to make one.');
  return live;
}

export function buildingOf(generations: readonly Generation[]): Generation | undefined {
  return generations.find(({ state }) => state === 'building');
}

/** The SQL by which all nodes agree on one projection's generations, and on how far each is. */
export class Generations {
  constructor(
    private readonly database: Database,
    private readonly projection: Projection,
  ) {}

  /** Oldest first. A scratch copy that has lain for an hour has lost its owner, and counts as retired. */
  all(manager = this.database.dataSource.manager): Promise<Generation[]> {
    return manager.query(
      `SELECT generation, code_version AS "codeVersion", ${checkpointSql('checkpoints')},
              CASE WHEN state = 'scratch' AND touched_at < now() - interval '1 hour' THEN 'retired' ELSE state END AS state
         FROM checkpoints WHERE projection = $1 ORDER BY generation`,
      [this.projection.name],
    );
  }

  /**
   * Runs `apply` and moves the checkpoint, together. Resolves with the position reached, which is the old one if another node is doing so, or has, or if the log has lost the
   * head under which the batch was read. A live batch does not wait for the disk: if a crash loses it, it is applied
   * again. A rebuild's does, or the embedded database might lose them all.
   */
  advance(
    { generation, position, head }: Generation,
    to: number,
    apply?: (transaction: EntityManager) => Promise<void>,
  ): Promise<number> {
    const { name } = this.projection;

    return this.database.transaction(async (transaction) => {
      const [, moved] = await transaction.query<[unknown, number]>(
        `UPDATE checkpoints SET ${moveSql('$4')}
          WHERE (projection, generation) = (
            SELECT projection, generation FROM checkpoints
             WHERE projection = $1 AND generation = $2 AND reached = $3 AND state <> 'retired'
               AND ${hasHeadSql('$5', '$6')}
               FOR UPDATE SKIP LOCKED)
      RETURNING CASE WHEN state = 'live' THEN set_config('synchronous_commit', 'off', true) END`,
        [name, generation, position, to, head.position, head.hash],
      );
      if (moved === 0) return position;

      await apply?.(transaction);
      return to;
    });
  }

  /** For a transaction that writes the log itself. Resolves with the live generation, if that stood at `from` and has moved. */
  async moveLive(from: number, to: number, transaction: EntityManager): Promise<number | undefined> {
    const [[moved]] = await transaction.query<[{ generation: number }[], number]>(
      `UPDATE checkpoints SET ${moveSql('$4')}
        WHERE projection = $1 AND state = 'live' AND code_version = $2 AND reached = $3
    RETURNING generation`,
      [this.projection.name, this.projection.version, from, to],
    );
    return moved?.generation;
  }

  /**
   * Begins a generation if there is none, or the newest is of another version, or a rebuild is wanted and none can finish.
   * Only an admin may replace rows that show lost events, since those may be all that is left of them.
   */
  begin({ rebuild }: { rebuild: boolean }): Promise<void> {
    const { name, version } = this.projection;

    return this.alone(async (transaction) => {
      const newest = (await this.all(transaction)).findLast(({ generation }) => generation > 0);
      const isNeeded =
        !newest ||
        (newest.isLost ? rebuild : newest.codeVersion !== version || (rebuild && newest.state === 'live'));
      if (!isNeeded) return;

      await transaction.query(
        `UPDATE checkpoints SET state = 'retired' WHERE projection = $1 AND state = 'building'`,
        [name],
      );
      await transaction.query(
        'INSERT INTO checkpoints (projection, generation, code_version, state) VALUES ($1, $2, $3, $4)',
        [name, (newest?.generation ?? 0) + 1, version, newest ? 'building' : 'live'],
      );
    });
  }

  /** Makes a built generation the live one, unless that would take readers back to an earlier part of this log. */
  makeLive({ generation }: Generation): Promise<void> {
    const built = [this.projection.name, generation];

    return this.alone(async (transaction) => {
      const [, retired] = await transaction.query<[unknown, number]>(
        `UPDATE checkpoints SET state = 'retired'
           FROM checkpoints AS built
          WHERE checkpoints.projection = $1 AND checkpoints.state = 'live'
            AND built.projection = $1 AND built.generation = $2 AND built.state = 'building'
            AND (checkpoints.reached <= built.reached OR ${isLostSql('checkpoints')})`,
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
  async purge({ generation }: Generation): Promise<void> {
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
  return `(SELECT reached FROM checkpoints WHERE projection = ${projection} AND state = 'live')`;
}
