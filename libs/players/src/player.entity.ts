import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Account, Player, PlayerRef, PlayerStatus } from '#contract';
import { PlayerNotFound } from './domain/refusals.js';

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

  @Column('uuid', { name: 'merged_into', nullable: true })
  mergedInto!: string | null;

  @Column('boolean')
  bot!: boolean;

  @Column('text', { nullable: true })
  reference!: string | null;
}

export function refView({ id, name, bot }: Pick<PlayerRow, 'id' | 'name'> & { bot?: boolean }): PlayerRef {
  return { id, name, ...(bot && { bot }) };
}

export function accountView({
  id,
  name,
  status,
  registeredAt,
  mergedInto,
  bot,
  reference,
}: PlayerRow): Account {
  return {
    id,
    name,
    ...(bot && { bot }),
    status,
    registeredAt: registeredAt.toISOString(),
    ...(mergedInto && { mergedInto }),
    ...(reference && { reference }),
  };
}

export function playerView({ id, name, registeredAt, bot }: PlayerRow): Player {
  if (name === null) throw new PlayerNotFound();
  return { id, name, ...(bot && { bot }), registeredAt: registeredAt.toISOString() };
}
