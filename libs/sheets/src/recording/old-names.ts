import type { Account, AdminClient, NameCheck } from '#client';
import { MAX_RECORDS, pagesOf } from '#contract';
import { type Fault, quoted } from '../faults.js';
import type { SheetGame } from '../game-row.js';
import { batches } from './batches.js';
import type { Findings } from './check-games.js';
import { type Directory, entriesOf, type Entry, type Referencing } from './entries.js';
import { inOrderOfPlay } from './order-of-play.js';
import { checkNames } from './players.js';

const MOST_TRIALS = 20_000;

export interface OldNames {
  /** By the key of the name. */
  readonly faults: Map<string, Fault>;
  /** Otherwise there were too many games and renamed players to try them all. */
  readonly isComplete: boolean;
}

/**
 * No old name is kept, but a reference holds its players' ids. So each game of an unknown name is tried with each renamed
 * player in its place, to see whether it is known then. The games must have no other fault.
 */
export async function findOldNames(
  admin: AdminClient,
  { fresh, newcomers }: Findings,
  directory: Directory,
  referencing: Referencing,
): Promise<OldNames> {
  const faults: OldNames['faults'] = new Map();
  const renamed = newcomers.length > 0 ? await renamedPlayers(admin) : [];
  if (renamed.length === 0) return { faults, isComplete: true };

  const games = inOrderOfPlay([...fresh.keys()].flatMap((game) => (game.id ? [] : { game }))).map(
    ({ game }) => game,
  );
  let tried = 0;
  for (const batch of batches(trials(games, directory, renamed, referencing), MAX_RECORDS, ({ request }) =>
    request(),
  )) {
    if ((tried += batch.length) > MOST_TRIALS) return { faults, isComplete: false };
    const { items } = await admin.recordGames(
      batch.map(({ request }) => request()),
      { dryRun: true },
    );
    for (const { game, guess } of batch.filter((_, index) => items[index]?.status === 'known'))
      for (const [name, { key, player }] of guess) {
        if (!key || faults.has(key) || directory.get(name)?.player) continue;
        const message = `${quoted(name)} may be the old name of ${quoted(player?.name ?? '')}, who has this game already. If so, write the present name. If not, enrol ${quoted(name)} first.`;
        faults.set(key, { line: game.line, message });
      }
  }
  return { faults, isComplete: true };
}

function* trials(
  games: readonly SheetGame[],
  directory: Directory,
  renamed: readonly Account[],
  referencing: Referencing,
): Generator<Entry & { guess: Directory }> {
  const guessesAt = (name: string): [string, NameCheck][] => {
    const { key = null, player } = directory.get(name) ?? {};
    return (player ? [player] : renamed).map((one) => [name, { key, player: one }]);
  };
  // A request may have a reference only once.
  const seen = new Set<string>();
  for (const game of games) {
    if ([game.first, game.second].every((name) => directory.get(name)?.player)) continue;
    for (const first of guessesAt(game.first))
      for (const second of guessesAt(game.second)) {
        const guess = new Map([first, second]);
        const [entry] = entriesOf([game], guess, referencing) as [Entry];
        if (!seen.has(entry.reference)) yield { ...entry, guess };
        seen.add(entry.reference);
      }
  }
}

async function renamedPlayers(admin: AdminClient): Promise<Account[]> {
  const ids = new Set<string>();
  for await (const { items } of pagesOf((cursor) =>
    admin.events({ type: 'PlayerRenamed', limit: MAX_RECORDS, cursor }),
  ))
    for (const { data } of items) ids.add((data as { playerId: string }).playerId);
  return (await checkNames(admin, ids)).flatMap(({ player }) => (player?.name ? player : []));
}
