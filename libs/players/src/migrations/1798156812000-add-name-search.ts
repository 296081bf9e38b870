import type { MigrationInterface, QueryRunner } from 'typeorm';

// A trigger sets both keys, so that they hold for rows that an older node or an import writes, and go with an erasure.
// Generated columns would too, but they refuse a row that is copied back whole, as a restore by hand does.

// Keyboards put quotation marks and dashes of their own for those that are typed, and a long dash for two hyphens.
// An acute accent that stands for an apostrophe is a space and a combining mark in a key.
const PLAIN_KEY = String.raw`
  CREATE FUNCTION plain_key_of(name_key text) RETURNS text LANGUAGE sql IMMUTABLE STRICT
  RETURN regexp_replace(regexp_replace(regexp_replace(name_key,
           '[\u2018-\u201B\u02BC\u0060]| \u0301', '''', 'g'),
           '[\u201C-\u201F\u00AB\u00BB]', '"', 'g'),
           '[\u2010-\u2015\u2212-]+', '-', 'g')`;

// Each word follows a space, and has no accents and none of LIKE's wildcards. A stroke is no accent to Unicode.
const SEARCH_KEY = String.raw`
  CREATE FUNCTION search_key_of(name_key text) RETURNS text LANGUAGE sql IMMUTABLE STRICT
  RETURN regexp_replace(
           ' ' || replace(replace(replace(
             translate(regexp_replace(normalize(plain_key_of(name_key), NFD), '[\u0300-\u036F]', '', 'g'), 'łøđðħŧı', 'loddhti'),
             'æ', 'ae'), 'œ', 'oe'), 'þ', 'th'),
           '[ ''".,()/\\%_-]+', ' ', 'g')`;

// Of names that differ only in such punctuation, all but the first are twins. They keep their names, and no new one is made.
const COLUMNS = `
  ALTER TABLE players
    ADD plain_key text COLLATE "C",
    ADD search_key text COLLATE "C",
    ADD is_twin boolean NOT NULL DEFAULT false;
  ALTER TABLE players ALTER plain_key SET STATISTICS 0, ALTER search_key SET STATISTICS 0;

  CREATE FUNCTION set_name_keys() RETURNS trigger LANGUAGE plpgsql AS $$
  BEGIN
    NEW.plain_key := plain_key_of(NEW.name_key);
    NEW.search_key := search_key_of(NEW.name_key);
    RETURN NEW;
  END $$;
  CREATE TRIGGER name_keys BEFORE INSERT OR UPDATE OF name_key ON players FOR EACH ROW EXECUTE FUNCTION set_name_keys();
  UPDATE players SET name_key = name_key;

  UPDATE players SET is_twin = true
   WHERE EXISTS (SELECT FROM players AS elder WHERE elder.plain_key = players.plain_key AND elder.id < players.id);
  CREATE UNIQUE INDEX players_plain_key ON players (plain_key) WHERE NOT is_twin`;

export class AddNameSearch1798156812000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    for (const sql of [PLAIN_KEY, SEARCH_KEY, COLUMNS]) await runner.query(sql);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE players DROP plain_key, DROP search_key, DROP is_twin;
      DROP FUNCTION set_name_keys, search_key_of, plain_key_of CASCADE`);
  }
}
