import { FOURFOLD, untilProjected } from './machine.js';

/** `storedMoves` is SQL that counts the moves in a contender's log, to check those that it acknowledged. */
export const CONTENDERS = [
  {
    ...FOURFOLD,
    storedMoves: `SELECT count(*) FROM events WHERE type = 'DiscDropped'`,
    settle: untilProjected,
  },
  {
    name: 'Emmett',
    command: ['emmett-server.js'],
    storedMoves: `SELECT count(*) FROM emt_messages WHERE message_type = 'DiscDropped'`,
  },
  { name: 'In memory', command: ['memory-server.js'] },
];
