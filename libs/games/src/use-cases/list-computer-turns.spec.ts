import { expect, it } from '@jest/globals';
import { randomUUID } from 'node:crypto';
import { COMPUTER_ID } from '#contract';
import { createDatabase } from '../../../../test/support/databases.js';
import { openStore } from '../../../../test/support/event-store.js';
import { ListComputerTurns, ListComputerTurnsHandler } from './list-computer-turns.js';

const [OLA, JAN] = [randomUUID(), randomUUID()];

const GAMES = `
  WITH games (id, first_player, second_player, counted_from, computer_to_move) AS (VALUES
    ('ola 1', '${OLA}'::uuid,   '${COMPUTER_ID}'::uuid, 1, true),
    ('ola 2', '${COMPUTER_ID}', '${OLA}',               2, true),
    ('ola 3', '${OLA}',         '${COMPUTER_ID}',       3, true),
    ('jan 0', '${JAN}',         '${COMPUTER_ID}',       4, false),
    ('jan 1', '${JAN}',         '${COMPUTER_ID}',       5, true))`;

it('lists a player’s first turn before another’s older second, also while their first is under way', async () => {
  const { database } = await openStore(await createDatabase({ isMigrated: true }));
  const handler = new ListComputerTurnsHandler({
    query: (sql, parameters) => database.query(GAMES + sql, parameters),
  });

  expect(await handler.execute(new ListComputerTurns(['ola 1'], 2))).toEqual([
    { id: 'jan 1', owner: JAN },
    { id: 'ola 2', owner: OLA },
  ]);
});
