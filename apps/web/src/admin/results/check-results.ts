import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import type { AdminClient } from '#client';
import { MAX_RECORDS } from '#contract';
import {
  batches,
  checkGames,
  checkNames,
  entriesOf,
  type Entry,
  type Fault,
  findOldNames,
  FROM_ANOTHER_FILE,
  type GamesSheet,
  inOrderOfPlay,
  quoted,
  type Referencing,
  type SheetGame,
  undatedFromAnotherFile,
} from '#sheets';
import { OWN_ZONE } from '../../state/zone.js';

const REFERENCING: Referencing = { tz: OWN_ZONE, sha256: (text) => bytesToHex(sha256(utf8ToBytes(text))) };

export interface ResultLine {
  readonly line: number;
  readonly status: 'new' | 'unrated' | 'known' | 'repeat' | 'fault';
  /** Unless the line cannot be read. */
  readonly game?: SheetGame;
  readonly message?: string;
}

export interface CheckedResults {
  readonly lines: readonly ResultLine[];
  /** The games to record, in the order of play. */
  readonly fresh: readonly Entry[];
  readonly hasStrangers: boolean;
}

/** What recording would do with each line. Nothing is stored. */
export async function checkResults(
  admin: AdminClient,
  { games, faults: unread, dateHeading }: GamesSheet,
): Promise<CheckedResults> {
  const names = [...new Set(games.flatMap(({ first, second }) => [first, second]))];
  const directory = new Map(
    (await checkNames(admin, names)).map((check, index) => [names[index] ?? '', check]),
  );
  const entries = entriesOf(games, directory, REFERENCING);
  const findings = await checkGames(admin, entries, directory, { dateHeading, fromZero: false });
  const oldNames =
    findings.faults.length > 0 ? undefined : await findOldNames(admin, findings, directory, REFERENCING);
  const repeats = new Set(await undatedFromAnotherFile(admin, findings.known));

  const strangers = games.flatMap(({ line, first, second }) =>
    [first, second].flatMap((name): Fault | [] => {
      const { key, player } = directory.get(name) ?? {};
      if (player || !findings.newcomers.some((newcomer) => newcomer.key === key)) return [];
      return { line, message: `${quoted(name)} is not enrolled.` };
    }),
  );
  const messages = new Map<number, string>();
  for (const { line, message } of [...unread, ...findings.faults, ...strangers, ...(oldNames?.faults ?? [])])
    messages.set(line, `${messages.get(line) ?? ''} ${message}`.trim());

  const sound = games
    .filter(({ line }) => !messages.has(line))
    .map((game): ResultLine => {
      const { line } = game;
      if (repeats.has(game)) return { line, game, status: 'repeat', message: FROM_ANOTHER_FILE };
      return {
        line,
        game,
        status: findings.known.has(game) ? 'known' : findings.fresh.get(game) ? 'new' : 'unrated',
      };
    });
  const faulty = [...messages].map(([line, message]): ResultLine => ({ line, message, status: 'fault' }));
  return {
    lines: [...sound, ...faulty].sort((a, b) => a.line - b.line),
    fresh: inOrderOfPlay(
      entries.filter(({ game }) => findings.fresh.has(game)),
      OWN_ZONE,
    ),
    hasStrangers: strangers.length > 0,
  };
}

/** Each game has its reference, so a repeat stores only what is missing. */
export async function recordResults(admin: AdminClient, entries: readonly Entry[]): Promise<void> {
  for (const batch of batches(entries, MAX_RECORDS, ({ request }) => request()))
    await admin.recordGames(batch.map(({ request }) => request()));
}
