import type { AdminClient, FourfoldClient } from '#client';
import { MAX_RECORDS } from '#contract';
import {
  batches,
  BESIDE_TOURNAMENT,
  checkGames,
  checkNames,
  entriesOf,
  type Entry,
  type Fault,
  findLookalikes,
  findOldNames,
  freshAmong,
  type GamesSheet,
  IN_TOURNAMENT,
  inOrderOfPlay,
  quoted,
  RECORDED_EARLIER,
  type Referencing,
  type SheetGame,
  takeAsKnown,
  tournamentRows,
} from '#sheets';
import { digest } from '../../state/digest.js';
import { OWN_ZONE } from '../../state/zone.js';

const REFERENCING: Referencing = { tz: OWN_ZONE, sha256: digest };

export interface ResultLine {
  readonly line: number;
  readonly status:
    'new' | 'unrated' | 'known' | 'repeat' | 'lookalike' | 'in-tournament' | 'beside-tournament' | 'fault';
  /** Unless the line cannot be read. */
  readonly game?: SheetGame;
  readonly message?: string;
}

export interface CheckedResults {
  readonly lines: readonly ResultLine[];
  /** The games to record, with those in doubt, in the order of play. */
  readonly fresh: readonly Entry[];
  readonly hasStrangers: boolean;
}

/** What recording would do with each line. Nothing is stored. A sheet that `wasSent` has had its doubts settled. */
export async function checkResults(
  admin: AdminClient,
  reader: FourfoldClient,
  { games, faults: unread, dateHeading }: GamesSheet,
  wasSent: boolean,
): Promise<CheckedResults> {
  const names = [...new Set(games.flatMap(({ first, second }) => [first, second]))];
  const directory = new Map(
    (await checkNames(admin, names)).map((check, index) => [names[index] ?? '', check]),
  );
  const entries = entriesOf(games, directory, REFERENCING);
  const findings = await checkGames(admin, entries, directory, { dateHeading, fromZero: false });
  const oldNames =
    findings.faults.length > 0 ? undefined : await findOldNames(admin, findings, directory, REFERENCING);
  const lookalikes =
    findings.faults.length > 0 ? undefined : await findLookalikes(reader, findings, directory, OWN_ZONE);
  if (lookalikes) takeAsKnown(findings, lookalikes.corrected);
  const { same, beside } = tournamentRows(findings);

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
      // Pasted cells have no name, so nothing tells a second try from next week's sheet.
      if (!wasSent && !game.playedAt && findings.known.has(game))
        return { line, game, status: 'repeat', message: RECORDED_EARLIER };
      const repeat = !wasSent && lookalikes?.repeats.get(game);
      if (repeat) return { line, game, status: 'repeat', message: repeat };
      const message = lookalikes?.inDoubt.get(game);
      if (message) return { line, game, status: 'lookalike', message };
      if (same.has(game)) return { line, game, status: 'in-tournament', message: IN_TOURNAMENT };
      if (beside.has(game)) return { line, game, status: 'beside-tournament', message: BESIDE_TOURNAMENT };
      return {
        line,
        game,
        status: findings.known.has(game) ? 'known' : findings.fresh.get(game) ? 'new' : 'unrated',
      };
    });
  const faulty = [...messages].map(([line, message]): ResultLine => ({ line, message, status: 'fault' }));
  return {
    lines: [...sound, ...faulty].sort((a, b) => a.line - b.line),
    fresh: inOrderOfPlay(freshAmong(entries, findings), OWN_ZONE),
    hasStrangers: strangers.length > 0,
  };
}

/** Each game has its reference, so a repeat stores only what is missing. */
export async function recordResults(admin: AdminClient, entries: readonly Entry[]): Promise<void> {
  for (const batch of batches(entries, MAX_RECORDS, ({ request }) => request()))
    await admin.recordGames(batch.map(({ request }) => request()));
}
