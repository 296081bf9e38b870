import type { AdminClient, NameCheck, Registration } from '#client';
import { MAX_NAMES } from '#contract';
import { signInCsv } from '#sheets';
import type { AdminSession } from '../admin/with-admin.js';
import { print, type Shell } from '../shell.js';
import { batches } from './batches.js';

export async function checkNames(admin: AdminClient, names: Iterable<string>): Promise<NameCheck[]> {
  const checks: NameCheck[] = [];
  for (const batch of batches(names, MAX_NAMES)) checks.push(...(await admin.checkNames(batch)).items);
  return checks;
}

/** Ctrl-C waits for the reply, since players who were enrolled unseen would have no way in. */
export async function enrolAll(
  { uninterrupted, signal }: AdminSession,
  names: readonly string[],
): Promise<readonly Registration[]> {
  signal.throwIfAborted();
  return names.length > 0 ? (await uninterrupted.enrol(names)).items : [];
}

/** Where the players will open their links. */
export function publicUrl({ service }: AdminSession, { env }: Shell): string {
  return env.FOURFOLD_PUBLIC_URL?.trim() || service.url;
}

export function printLinks(
  players: readonly Registration[],
  session: AdminSession,
  shell: Shell,
  header = true,
): void {
  print(shell.stdout, signInCsv(players, publicUrl(session, shell), { header }).trimEnd());
}
