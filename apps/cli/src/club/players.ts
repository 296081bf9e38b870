import type { AdminClient, NameCheck } from '#client';
import { MAX_NAMES } from '#contract';
import type { AdminSession } from '../admin/with-admin.js';
import type { Shell } from '../shell.js';
import { batches } from './batches.js';

export async function checkNames(admin: AdminClient, names: Iterable<string>): Promise<NameCheck[]> {
  const checks: NameCheck[] = [];
  for (const batch of batches(names, MAX_NAMES)) checks.push(...(await admin.checkNames(batch)).items);
  return checks;
}

/** Where the players will open their links. */
export function publicUrl({ service }: AdminSession, { env }: Shell): string {
  return env.FOURFOLD_PUBLIC_URL?.trim() || service.url;
}
