import type { AdminSession } from '../../admin/with-admin.js';
import { EXIT, Failure } from '../../failure.js';
import type { Shell } from '../../shell.js';

/** Where the players will open their links. */
export async function findAppUrl({ service, signal }: AdminSession, { env }: Shell): Promise<string> {
  const given = env.FOURFOLD_PUBLIC_URL?.trim();
  if (!given) return (await service.client.withOptions({ signal }).club()).publicUrl ?? service.url;
  if (/^https?:\/\/[^?#@\s]+$/i.test(given) && URL.canParse(given)) return given;
  throw new Failure(
    'FOURFOLD_PUBLIC_URL must be a URL like https://club.example, with no query.',
    EXIT.wrongUsage,
  );
}
