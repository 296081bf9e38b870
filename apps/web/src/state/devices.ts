import type { Devices } from '#client';
import { type Account, clientOf } from './accounts.js';
import { type Read, useRead } from './use-read.js';

export function useDevices(account: Account, everyMs?: number): Read<Devices> {
  return useRead(['devices', account.token], () => clientOf(account).tokens(), { everyMs });
}
