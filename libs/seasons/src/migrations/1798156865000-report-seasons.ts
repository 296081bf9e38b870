import type { MigrationInterface, QueryRunner } from 'typeorm';

// Only a season that stands has a name. The first schema version of its event has no points and no group.
const VIEW = `
  CREATE VIEW reporting.seasons AS
    SELECT (data ->> 'seasonId')::uuid AS season_id, text AS name,
           (data ->> 'from')::timestamptz AS starts_at, (data ->> 'to')::timestamptz AS ends_at,
           data ->> 'tz' AS tz, data ->> 'board' AS board,
           coalesce((data -> 'halfPoints' ->> 'win')::integer, 6) * 0.5 AS win_points,
           coalesce((data -> 'halfPoints' ->> 'draw')::integer, 2) * 0.5 AS draw_points,
           coalesce((data -> 'halfPoints' ->> 'loss')::integer, 0) * 0.5 AS loss_points,
           (data ->> 'group')::uuid AS group_id
      FROM events JOIN texts USING (stream, version)
     WHERE stream >= 'season-' AND stream < 'season.' AND version = 1`;

export class ReportSeasons1798156865000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(VIEW);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP VIEW reporting.seasons');
  }
}
