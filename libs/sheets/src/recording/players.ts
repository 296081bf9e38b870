import type { AdminClient, NameCheck } from '#client';
import { MAX_NAMES } from '#contract';
import { batches } from './batches.js';

export async function checkNames(admin: AdminClient, names: Iterable<string>): Promise<NameCheck[]> {
  const checks: NameCheck[] = [];
  for (const batch of batches(names, MAX_NAMES)) checks.push(...(await admin.checkNames(batch)).items);
  return checks;
}
