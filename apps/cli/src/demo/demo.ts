import { randomBytes } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { FourfoldClient } from '#client';
import { ProgressBar } from '../admin/progress-bar.js';
import { counted, print, type Shell } from '../shell.js';
import { startServerWith } from '../start-server.js';
import { Club, DAYS } from './club.js';

/** Serves a store of its own until Ctrl-C, and then deletes it. */
export async function demo({ games }: { games: number }, shell: Shell): Promise<void> {
  const stop = new AbortController();
  // Each call that is under way listens.
  setMaxListeners(0, stop.signal);
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) shell.on(signal, () => stop.abort());

  const directory = mkdtempSync(join(tmpdir(), 'fourfold-demo-'));
  const adminToken = randomBytes(12).toString('hex');
  const calendar = { daysBack: 0 };
  try {
    // No other setting is passed on, so none can lead to real data. Nor is the usual port the default: a browser keeps
    // its players' tokens by address.
    const server = await startServerWith(
      {
        HOST: shell.env.HOST,
        PORT: shell.env.PORT?.trim() || '0',
        FOURFOLD_DATA_DIR: directory,
        FOURFOLD_BACKUP_DIR: '',
        FOURFOLD_BACKUPS_KEPT: '0',
        FOURFOLD_ADMIN_TOKEN: adminToken,
        FOURFOLD_RATE_LIMIT: 'off',
        LOG_LEVEL: 'error',
      },
      () => Date.now() - calendar.daysBack * 86_400_000,
    );
    const service = new FourfoldClient({ url: server.url, signal: stop.signal });
    const club = new Club(service, service.asAdmin(adminToken), calendar, stop.signal);
    const bar = new ProgressBar(shell.stderr);
    try {
      await club.playHistory(games, (done) => bar.show('Playing', done, games));
      bar.clear();
      print(shell.stdout, welcome(server.url, adminToken, games));
      await club.playOn();
    } catch (error) {
      if (!stop.signal.aborted) throw error;
    } finally {
      stop.abort();
      bar.clear();
      await server.stop();
    }
  } finally {
    rmSync(directory, { recursive: true, force: true });
  }
}

function welcome(url: string, adminToken: string, games: number): string {
  return `The Fourfold demo is serving at ${url}

  Bots have played ${counted(games, 'game')}, dated over the last ${DAYS} days, and are playing on.
  They have also finished one tournament, and are in the middle of another.
  Admin token  ${adminToken}
  Console      ${url}/#/admin

Ctrl-C stops it, and deletes its data.`;
}
