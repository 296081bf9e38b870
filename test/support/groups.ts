import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';

export const ALWAYS = { from: '2020-01-01', to: '2100-01-01' };
export const CHESS = { win: 1, draw: 0.5, loss: 0 };

export function groupHelpers({ admin, anyone, register }) {
  return {
    players: (count) => Promise.all(Array.from({ length: count }, () => register())),
    groupOf: async (...members) =>
      (await admin.createGroup({ name: randomUUID(), players: members.map(({ id }) => id) })).id,
    idsIn: async (filter) => (await anyone.ranking(filter)).items.map(({ player }) => player.id),
  };
}

/** A time that is after all that has happened, and before all that will. */
export async function now() {
  await sleep(20);
  const time = new Date().toISOString();
  await sleep(20);
  return time;
}
