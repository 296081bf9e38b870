import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { FourfoldClient } from '#client';
import { readSettings, startServer } from '#server';
import { readFolder, type RecordedGame } from './recorded-games.js';
import { findDisagreements } from './referee.js';

function gamesToPlay([folder, ...others]: string[]): RecordedGame[] {
  try {
    if (folder === undefined || folder.startsWith('-') || others.length > 0) {
      throw new Error(
        'Usage: npm run referee -- FOLDER\nPlays the games in its CSV files, and compares outcomes.',
      );
    }
    // npm runs a script in the project's root, and says here where it was called from.
    const games = readFolder(resolve(process.env.INIT_CWD ?? '.', folder));
    if (games.length === 0) throw new Error(`${folder} has no CSV file with a game in it.`);
    return games;
  } catch (error) {
    console.error((error as Error).message);
    process.exit(2);
  }
}

const games = gamesToPlay(process.argv.slice(2));

// A throwaway service, whatever the environment names: the games must not land in anybody's ranking.
const directory = mkdtempSync(join(tmpdir(), 'fourfold-referee-'));
process.on('exit', () => rmSync(directory, { recursive: true, force: true }));
const server = await startServer(
  readSettings({ PORT: '0', FOURFOLD_DATA_DIR: directory, FOURFOLD_RATE_LIMIT: 'off', LOG_LEVEL: 'warn' }),
);

const disagreements = await findDisagreements(new FourfoldClient({ url: server.url }), games).finally(() =>
  server.stop(),
);
for (const disagreement of disagreements) console.log(disagreement);
console.log(`${games.length - disagreements.length} of ${games.length} games agree.`);
process.exitCode = disagreements.length === 0 ? 0 : 1;
