import { type AdminClient, isProblem, type RecordOutcome } from '#client';
import { MAX_RECORDS } from '#contract';
import { type Fault, quoted } from '../faults.js';
import type { SheetGame } from '../game-row.js';
import { notAName } from '../names.js';
import { batches } from './batches.js';
import type { Directory, Entry } from './entries.js';

/** What it takes to put the server's sentences in the file's terms. */
export interface Wording {
  readonly dateHeading: string;
  readonly fromZero: boolean;
}

interface Newcomer {
  readonly key: string;
  /** As it is first spelled, and where. */
  readonly name: string;
  readonly line: number;
}

export interface Findings {
  readonly faults: Fault[];
  readonly newcomers: Newcomer[];
  /** The games that are not here yet, and whether each will be rated. That is not known for a newcomer's. */
  readonly fresh: Map<SheetGame, boolean | undefined>;
  /** The others, with their ids. */
  readonly known: Map<SheetGame, string>;
  /** The fresh ones whose players may have met in a tournament that day, with those of its games that they agree with. */
  readonly ambiguous: Map<SheetGame, readonly string[]>;
}

/** Asks the server what would become of each game. Nothing is stored. */
export async function checkGames(
  admin: AdminClient,
  entries: readonly Entry[],
  directory: Directory,
  wording: Wording,
  onProgress?: (done: number) => void,
): Promise<Findings> {
  const faults: Fault[] = [];
  const newcomers = new Map<string, Newcomer>();
  const fresh: Findings['fresh'] = new Map();
  const known: Findings['known'] = new Map();
  const ambiguous: Findings['ambiguous'] = new Map();
  let done = 0;

  for (const batch of batches(entries, MAX_RECORDS, ({ request }) => request())) {
    onProgress?.(done);
    done += batch.length;
    for (const [game, { status, id, rated, alike, problem }] of await tryOut(admin, batch, faults, wording)) {
      if (status === 'known' && id) known.set(game, id);
      else fresh.set(game, rated);
      if (alike) ambiguous.set(game, alike);
      if (!problem || alike) continue;

      const { line } = game;
      if (problem.code !== 'player-not-found')
        faults.push({ line, message: reworded(problem.detail, wording) });
      for (const name of [game.first, game.second]) {
        const { key, player } = directory.get(name) ?? {};
        if (player?.name) continue;
        if (key && !player) newcomers.set(key, newcomers.get(key) ?? { key, name, line });
        else
          faults.push({ line, message: player ? `The player ${quoted(name)} is erased.` : notAName(name) });
      }
    }
  }
  return { faults, newcomers: [...newcomers.values()], fresh, known, ambiguous };
}

/** The entries of the fresh games, for when the organiser has said that any which is ambiguous is another game. */
export function freshAmong(entries: readonly Entry[], { fresh, ambiguous }: Findings): Entry[] {
  return entries
    .filter(({ game }) => fresh.has(game))
    .map((entry) =>
      ambiguous.has(entry.game)
        ? { ...entry, request: () => ({ ...entry.request(), recordAnyway: true }) }
        : entry,
    );
}

/** A field that the server refuses fails its whole request, so the rest are asked about again. */
async function tryOut(
  admin: AdminClient,
  batch: readonly Entry[],
  faults: Fault[],
  wording: Wording,
): Promise<[SheetGame, RecordOutcome][]> {
  if (batch.length === 0) return [];
  try {
    const { items } = await admin.recordGames(
      batch.map(({ request }) => request()),
      { dryRun: true },
    );
    return batch.map(({ game }, index) => [game, items[index] as RecordOutcome]);
  } catch (error) {
    const refused = faultsIn(error, batch, wording);
    if (refused.length === 0) throw error;
    faults.push(...refused);
    const rest = batch.filter(({ game }) => !refused.some(({ line }) => line === game.line));
    return tryOut(admin, rest, faults, wording);
  }
}

/** The lines that a 400 is about. */
export function faultsIn(error: unknown, batch: readonly Entry[], wording: Wording): Fault[] {
  if (!isProblem(error, 'invalid-request')) return [];
  return (error.problem.errors ?? []).flatMap(({ field, message }) => {
    const line = batch[Number(/^games\.(\d+)/.exec(field)?.[1])]?.game.line;
    return line ? { line, message: reworded(message.replace(/^games\.\d+(\.|: )/, ''), wording) } : [];
  });
}

function reworded(sentence: string, { dateHeading, fromZero }: Wording): string {
  const named = sentence.replace(/^playedAt/, () => dateHeading).replace(/ If [^.]*recordAnyway.*/, '');
  if (!fromZero) return named;
  return named.replace(/(?<=^Move \d+: ).*/, (rest) =>
    rest.replace(/\d+/g, (column) => String(Number(column) - 1)),
  );
}
