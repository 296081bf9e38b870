import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { Repository } from 'typeorm';
import { bearerToken, Principals } from '#access';
import { type Account, type PlayerRef, referenceKey } from '#contract';
import type { CsvTable } from '#http';
import { accountView, PlayerRow } from './player.entity.js';

const OF_PLAYERS = `
  WITH RECURSIVE joined AS (
    SELECT id AS asked, id, merged_into, reference FROM players WHERE id = ANY ($1::uuid[])
    UNION
    SELECT asked, other.*
      FROM joined, LATERAL (SELECT id, merged_into, reference FROM players WHERE id = joined.merged_into
                            UNION ALL
                            SELECT id, merged_into, reference FROM players WHERE merged_into = joined.id) AS other
     WHERE joined.reference IS NULL)
  SELECT DISTINCT ON (asked) asked AS id, reference
    FROM joined WHERE reference IS NOT NULL
   ORDER BY asked, merged_into IS NOT NULL, joined.id`;

/** The club's own numbers for its players. */
@Injectable()
export class References {
  constructor(
    @InjectRepository(PlayerRow) private readonly players: Repository<PlayerRow>,
    private readonly principals: Principals,
  ) {}

  /** In their order. */
  async holdersOf(references: readonly (string | null)[]): Promise<(Account | undefined)[]> {
    const keys = references.map((reference) => reference && referenceKey(reference));
    if (!keys.some(Boolean)) return [];
    const rows = await this.players
      .createQueryBuilder()
      .where('reference IS NOT NULL AND lower(reference COLLATE "C") = ANY (:keys)', { keys })
      .getMany();
    const holders = new Map(rows.map((row) => [referenceKey(row.reference ?? ''), accountView(row)]));
    return keys.map((key) => holders.get(key ?? ''));
  }

  /** For each that is a number, those who have it with other leading zeros. */
  async nearHoldersOf(references: readonly (string | null)[]): Promise<Account[][]> {
    const numbers = references.flatMap((reference) => numberIn(reference) ?? []);
    if (numbers.length === 0) return [];
    const rows = await this.players
      .createQueryBuilder()
      .where(`ltrim(reference, '0') = ANY (:numbers)`, { numbers })
      .orderBy('reference')
      .getMany();
    const numbered = rows.map((row) => ({ row, number: numberIn(row.reference) }));
    return references.map((reference) => {
      const wanted = numberIn(reference);
      return numbered.flatMap(({ row, number }) =>
        number === wanted && row.reference !== reference ? accountView(row) : [],
      );
    });
  }

  /** The table, with a last column that only a key gets. On a public read the guard has not looked at the token. */
  inCsv<Item extends { player: PlayerRef }>(table: CsvTable<Item>): CsvTable<Item> {
    return {
      ...table,
      privateColumn: {
        heading: 'reference',
        isFor: async ({ headers }) => {
          const token = bearerToken(headers.authorization);
          return token !== undefined && (await this.principals.admin(token)) !== undefined;
        },
        read: (items) => this.of(items.map(({ player }) => player.id)),
      },
    };
  }

  /** A merge moves no reference, so that it can be undone. An account with none goes by that of one which is joined to it. */
  private async of(ids: readonly string[]): Promise<(string | undefined)[]> {
    const rows = await this.players.query<{ id: string; reference: string }[]>(OF_PLAYERS, [ids]);
    const references = new Map(rows.map(({ id, reference }) => [id, reference]));
    return ids.map((id) => references.get(id));
  }
}

/** Without its leading zeros, if it is all digits. */
function numberIn(reference: string | null): string | undefined {
  return reference && /^\d+$/.test(reference) ? reference.replace(/^0+/, '') : undefined;
}
