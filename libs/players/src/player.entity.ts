import { Column, Entity, PrimaryColumn } from 'typeorm';

/** The only personal data in the database. It is not a projection: events hold no names. */
@Entity('players')
export class PlayerRow {
  @PrimaryColumn('uuid')
  id!: string;

  @Column('text')
  name!: string;

  @Column('text', { name: 'name_key', select: false })
  nameKey!: string;

  @Column('bytea', { name: 'token_hash', select: false })
  tokenHash!: Buffer;

  @Column('timestamptz', { name: 'registered_at' })
  registeredAt!: Date;
}
