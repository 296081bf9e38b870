import { beginEvening } from './club-evening.js';
import { FOURFOLD } from './machine.js';

/** A rival has no projections to wait for. */
const RIVAL = { settle: () => undefined };

/** `storedMoves` is SQL that counts the moves in a contender's log, to check those that it acknowledged. */
export const FOURFOLD_CONTENDER = {
  ...FOURFOLD,
  storedMoves: `SELECT count(*) FROM events WHERE type = 'DiscDropped'`,
};

export const CONTENDERS = [
  {
    ...FOURFOLD_CONTENDER,
    environment: { ...FOURFOLD.environment, FOURFOLD_WEBHOOK_PRIVATE: 'on' },
    begin: beginEvening,
  },
  {
    ...RIVAL,
    name: 'Emmett',
    command: ['emmett-server.js'],
    storedMoves: `SELECT count(*) FROM emt_messages WHERE message_type = 'DiscDropped'`,
  },
  { ...RIVAL, name: 'In memory', command: ['memory-server.js'] },
];
