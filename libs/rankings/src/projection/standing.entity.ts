import { Column, Entity, PrimaryColumn } from 'typeorm';

/** A row of the view on the live generation. */
@Entity('standings')
export class StandingRow {
  @PrimaryColumn('uuid', { name: 'player_id' }) playerId!: string;
  @Column('integer') rank!: number;
  @Column('integer') points!: number;
  @Column('integer') played!: number;
  @Column('integer') wins!: number;
  @Column('integer') draws!: number;
  @Column('integer') losses!: number;
}
