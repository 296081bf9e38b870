import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Account, PlayerStatus } from '#contract';

/** The only personal data in the database, and `null` once erased. It is not a projection: events hold no names. */
@Entity('players')
export class PlayerRow {
  @PrimaryColumn('uuid')
  id!: string;

  @Column('text')
  status!: PlayerStatus;

  @Column('text', { nullable: true })
  name!: string | null;

  @Column('text', { name: 'name_key', nullable: true, select: false })
  nameKey!: string | null;

  @Column('timestamptz', { name: 'registered_at' })
  registeredAt!: Date;
}

export function accountView({ id, name, status, registeredAt }: PlayerRow): Account {
  return { id, name, status, registeredAt: registeredAt.toISOString() };
}
