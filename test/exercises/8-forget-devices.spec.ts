import { expect, it } from '@jest/globals';
import { AccountRows } from '../../libs/players/src/account-rows.js';
import { withHint } from './hint.js';

const devices = { remove: (playerId, tokenId) => ({ table: 'devices', playerId, tokenId }) };

it('forgets the devices of an account in the append that merges it', () => {
  const merged = { type: 'PlayerMerged', data: { playerId: 'jan', into: 'janek' } };

  return withHint(
    'In libs/players/src/account-rows.ts, add a row to the PlayerMerged case that removes all of the closed account’s devices. PlayerErased shows how.',
    () => {
      const rows = new AccountRows(undefined, devices).of([merged], { version: 1, at: 0 });

      expect(rows.map(({ table }) => table).sort()).toEqual(['devices', 'players']);
      expect(rows).toContainEqual(devices.remove('jan'));
    },
  );
});
