import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Snapshot } from './snapshot.js';

/** A row of the view on the live generation. */
@Entity('games')
export class GameRow {
  @PrimaryColumn('uuid')
  id!: string;

  @Column('text')
  status!: string;

  /** The creator. */
  @Column('uuid', { name: 'first_player' })
  firstPlayer!: string;

  /** Who has joined, or is invited to. */
  @Column('uuid', { name: 'second_player', nullable: true })
  secondPlayer!: string | null;

  @Column('timestamptz', { name: 'created_at' })
  createdAt!: Date;

  /** In ISO 8601. */
  @Column('text', { name: 'finished_at', nullable: true })
  finishedAt!: string | null;

  @Column('boolean')
  voided!: boolean;

  @Column('uuid', { name: 'tournament_id', nullable: true })
  tournamentId!: string | null;

  @Column('json')
  state!: Snapshot;
}
