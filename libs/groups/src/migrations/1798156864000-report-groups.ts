import type { MigrationInterface, QueryRunner } from 'typeorm';

// Groups have few events, so the view reads them from the log, and needs no projection.
const VIEW = `
  CREATE VIEW reporting.group_members AS
    WITH RECURSIVE steps AS (
      SELECT stream, position, at, type, data FROM events WHERE stream >= 'group-' AND stream < 'group.'
    ), groups AS (
      SELECT stream, min(at) AS created_at,
             min(position) FILTER (WHERE data -> 'players' <> '[]') AS first_position,
             min(at) FILTER (WHERE type = 'GroupDeleted') AS deleted_at,
             min(position) FILTER (WHERE type = 'GroupDeleted') AS deleted_position
        FROM steps GROUP BY stream
    ), changes AS (
      SELECT stream, account::uuid, type, at, position,
             lead(at) OVER own AS next_at, lead(position) OVER own AS next_position
        FROM steps, jsonb_array_elements_text(data -> 'players') AS account
      WINDOW own AS (PARTITION BY stream, account ORDER BY position)
    ), owners AS (
      SELECT id AS account, id, name, status, merged_into FROM players WHERE id IN (SELECT account FROM changes)
      UNION ALL
      SELECT account, next.id, next.name, next.status, next.merged_into
        FROM owners JOIN players AS next ON next.id = owners.merged_into
    )
    SELECT substr(stream, 7)::uuid AS group_id,
           (SELECT text FROM texts WHERE texts.stream = groups.stream AND version = 1) AS group_name,
           owners.id AS player_id, owners.name,
           at AS joined_at, coalesce(next_at, deleted_at) AS left_at,
           position AS joined_position, coalesce(next_position, deleted_position) AS left_position,
           position = first_position AS first_member, account AS account_id,
           created_at AS group_created_at, deleted_at AS group_deleted_at
      FROM changes JOIN groups USING (stream) JOIN owners USING (account)
     WHERE type <> 'MembersRemoved' AND merged_into IS NULL AND status <> 'erased'`;

export class ReportGroups1798156864000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(VIEW);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP VIEW reporting.group_members');
  }
}
