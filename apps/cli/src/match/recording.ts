import { createHash } from 'node:crypto';
import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { type AdminClient, type NameCheck } from '#client';
import { MAX_NAMES, MAX_RECORDED_MOVES, MAX_RECORDS } from '#contract';
import type { Shape } from '#rules';
import {
  batches,
  checkNames,
  type Directory,
  entriesOf,
  type MatchGame,
  MAX_GAME_ROWS,
  notAName,
  quoted,
} from '#sheets';
import { type AdminOptions, type AdminSession, withAdmin } from '../admin/with-admin.js';
import { findAppUrl } from '../club/cards/app-url.js';
import { reportText } from '../club/record-report.js';
import { Failure, fileFailure } from '../failure.js';
import { counted, print, type Shell } from '../shell.js';
import { dataDirectory } from '../this-machine.js';
import { requireGamesFile } from './games-file.js';

export interface RecordingOptions extends AdminOptions {
  readonly out?: string;
}

/** Stores a match's games on a server. They wait in a file until all are stored, so that no failure loses them. */
export class Recording {
  private constructor(
    readonly file: string,
    private readonly directory: Directory,
    private readonly options: RecordingOptions,
    private readonly shell: Shell,
  ) {}

  /** Finds out whether the server would take the games, and only then enrols the names that it lacks, as bots. */
  static async prepare(
    { names, shape, total }: { names: readonly string[]; shape: Shape; total: number },
    options: RecordingOptions,
    shell: Shell,
  ): Promise<Recording> {
    requireRecordable(shape, total);
    const file = options.out ?? fileOfItsOwn(shell.env);
    let directory: Directory = new Map();
    await withAdmin(options, shell, async (session) => {
      const { admin } = session;
      const checks = await checkNames(admin, names);
      requireBots(names, checks);
      await requireBoard(admin, names, shape);
      await findAppUrl(session, shell);

      const missing = names.filter((_, place) => !checks[place]?.player);
      for (const batch of batches(missing, MAX_NAMES))
        await admin.enrol(batch, undefined, undefined, { bot: true });
      if (missing.length > 0)
        print(shell.stderr, `Enrolled ${counted(missing.length, 'bot')}: ${missing.join(', ')}.`);
      directory = new Map(
        (await checkNames(admin, names)).map((check, place) => [String(names[place]), check]),
      );
    });
    return new Recording(file, directory, options, shell);
  }

  /** How to record the file later. */
  get advice(): string {
    const { url } = this.options;
    const words = ['fourfold', 'record', this.file, '--skip-recorded', ...(url ? ['--url', url] : [])];
    return `The games are kept in a file. This records those that the server lacks:\n  ${words.map(shellWord).join(' ')}`;
  }

  /** `isKept` says whether the file has them. */
  async store(games: readonly MatchGame[], { isKept }: { isKept: boolean }): Promise<void> {
    try {
      await withAdmin(this.options, this.shell, (session) => this.send(games, session));
    } catch (error) {
      print(this.shell.stderr, `Recording was cut short.${isKept ? ` ${this.advice}` : ''}`);
      throw error;
    }
    if (!this.options.out) rmSync(this.file, { force: true });
  }

  /** Each game has the reference that `fourfold record` gives its row, so neither stores what the other has. */
  private async send(games: readonly MatchGame[], session: AdminSession): Promise<void> {
    const appUrl = (await findAppUrl(session, this.shell)).replace(/\/*$/, '/');
    const entries = entriesOf(
      games.map(({ fault, moves, ...game }, index) => ({
        ...game,
        line: index + 2,
        moves: Uint16Array.from(moves),
      })),
      this.directory,
      { sha256: (text) => createHash('sha256').update(text).digest('hex') },
    );
    // Two bots may also have met in a tournament today.
    const requests = entries.map(({ request }) => ({ ...request(), recordAnyway: true }));
    const report = { dryRun: false, recorded: 0, known: 0, unrated: 0, skipped: {}, enrolled: [] };
    for (const batch of batches(requests, MAX_RECORDS)) {
      session.bar.show('Recording', report.recorded + report.known, games.length);
      for (const { status, rated } of (await session.admin.recordGames(batch)).items) {
        report[status === 'new' ? 'recorded' : 'known']++;
        if (status === 'new' && !rated) report.unrated++;
      }
    }
    session.bar.clear();
    const where =
      session.service.kind === 'temporary'
        ? 'To see them, run `fourfold serve`, and open the bots’ ranking.'
        : `Each bot’s games are under its name at ${appUrl}#/ranking?players=bots`;
    print(this.shell.stderr, `\n${reportText(report)}\n${where}`);
  }
}

function requireRecordable({ columns, rows }: Shape, total: number): void {
  const advice = 'Leave --record out, or play';
  if (columns * rows > MAX_RECORDED_MOVES)
    throw new Failure(
      `A recorded game has at most ${counted(MAX_RECORDED_MOVES, 'move')}. ${advice} on a board of no more cells.`,
    );
  if (total > MAX_GAME_ROWS)
    throw new Failure(`At most ${counted(MAX_GAME_ROWS, 'game')} are recorded at once. ${advice} fewer.`);
}

function fileOfItsOwn(env: NodeJS.ProcessEnv): string {
  const folder = join(dataDirectory(env), 'matches');
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
  } catch (error) {
    throw new Failure(
      `${fileFailure(`write in ${folder}`, error).message} Name a file for the games with --out.`,
    );
  }
  const file = join(folder, `${new Date().toISOString().replaceAll(':', '')}-${process.pid}.csv`);
  requireGamesFile(file);
  return file;
}

function requireBots(names: readonly string[], checks: readonly NameCheck[]): void {
  const refusals = checks.flatMap(({ key, player }, place) => {
    const [name, first] = [String(names[place]), checks.findIndex((other) => other.key === key)];
    if (!key) return notAName(name);
    if (first < place)
      return `${quoted(String(names[first]))} and ${quoted(name)} are one name on the server.`;
    if (!player) return [];
    if (!player.bot) return `${quoted(name)} is a person’s name on the server.`;
    if (player.mergedInto) return `${quoted(name)} is merged into another account.`;
    return player.status === 'active' ? [] : `${quoted(name)} is ${player.status}.`;
  });
  if (refusals.length > 0)
    throw new Failure(
      [...refusals, 'Nothing was played. Rename such a file, or write the program as NAME=FILE.'].join('\n'),
    );
}

/** A dry run, which also tells whether the token may record. */
async function requireBoard(
  admin: AdminClient,
  [first = '', second = '']: readonly string[],
  shape: Shape,
): Promise<void> {
  const game = {
    first,
    second,
    ...shape,
    winner: 'draw',
    recordAnyway: true,
    reference: 'match-dry-run',
  } as const;
  const { problem } = (await admin.recordGames([game], { dryRun: true })).items[0] ?? {};
  if (problem && problem.code !== 'player-not-found')
    throw new Failure(`${problem.detail} Nothing was played.`);
}

function shellWord(word: string): string {
  return /^[\w./:@-]+$/.test(word) ? word : `'${word.replaceAll("'", String.raw`'\''`)}'`;
}
