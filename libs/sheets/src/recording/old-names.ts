import type { Account, AdminClient, NameCheck } from '#client';
import { MAX_RECORDS, pagesOf } from '#contract';
import { type Fault, quoted } from '../faults.js';
import { batches } from './batches.js';
import type { Findings } from './check-games.js';
import { type Directory, entriesOf, type Entry, type Referencing } from './entries.js';
import { inOrderOfPlay } from './order-of-play.js';
import { checkNames } from './players.js';

const MOST_TRIALS = 20_000;

export interface OldNames {
  readonly faults: readonly Fault[];
  /** The keys of the unknown names that they are about. */
  readonly keys: ReadonlySet<string>;
  /** Otherwise there were too many games and players to try them all. */
  readonly isComplete: boolean;
}

/**
 * The new games that are recorded already under another name. No old name is kept, but a reference holds its players'
 * ids. So a game is tried with each renamed player in the place of an unknown name, and with each of a person's merged
 * accounts in the place of another. The games must have no other fault.
 */
export async function findOldNames(
  admin: AdminClient,
  findings: Findings,
  directory: Directory,
  referencing: Referencing,
): Promise<OldNames> {
  const renamed = findings.newcomers.length > 0 ? await playersWith(admin, 'PlayerRenamed') : [];
  const merged = findings.fresh.size > 0 ? await playersWith(admin, 'PlayerMerged') : [];
  const withMerged = (player: Account, from?: Account): Account[] => [
    player,
    ...merged
      .filter(
        ({ id, mergedInto }) => id !== from?.id && (mergedInto === player.id || id === player.mergedInto),
      )
      .flatMap((other) => withMerged(other, player)),
  ];
  const candidates = new Map(
    [...directory].map(([name, { player }]) => [name, player ? withMerged(player) : renamed]),
  );

  const [faults, keys] = [new Array<Fault>(), new Set<string>()];
  if (renamed.length + merged.length === 0) return { faults, keys, isComplete: true };
  let tried = 0;
  for (const batch of batches(
    trials(findings, directory, candidates, referencing),
    MAX_RECORDS,
    ({ request }) => request(),
  )) {
    if ((tried += batch.length) > MOST_TRIALS) return { faults, keys, isComplete: false };
    const { items } = await admin.recordGames(
      batch.map(({ request }) => request()),
      { dryRun: true },
    );
    for (const {
      game: { line },
      guess,
    } of batch.filter((_, index) => items[index]?.status === 'known'))
      for (const [name, { key, player }] of guess) {
        const own = directory.get(name)?.player;
        const [written, found] = [quoted(name), quoted(player?.name ?? '')];
        if (own && own.id !== player?.id)
          faults.push({
            line,
            message: `This game is recorded already for ${found}, who is merged with ${written}. Write ${found} on this line or, if it is another game, give it a time.`,
          });
        if (own || !key || keys.has(key)) continue;
        keys.add(key);
        faults.push({
          line,
          message: `${written} may be the old name of ${found}, who has this game already. If so, write the present name. If not, enrol ${written} first.`,
        });
      }
  }
  return { faults, keys, isComplete: true };
}

function* trials(
  { fresh, known }: Findings,
  directory: Directory,
  candidates: ReadonlyMap<string, readonly Account[]>,
  referencing: Referencing,
): Generator<Entry & { guess: Directory }> {
  const guessesAt = (name: string): [string, NameCheck][] =>
    (candidates.get(name) ?? []).map((player) => [name, { key: directory.get(name)?.key ?? null, player }]);
  // A recorded game that has its own row in the file is no other row's.
  const seen = new Map<string, number>();
  entriesOf([...known.keys()], directory, referencing, seen);

  for (const { game } of inOrderOfPlay([...fresh.keys()].flatMap((game) => (game.id ? [] : { game }))))
    for (const first of guessesAt(game.first))
      for (const second of guessesAt(game.second)) {
        if ([first, second].every(([name, { player }]) => player === directory.get(name)?.player)) continue;
        const guess = new Map([first, second]);
        for (const entry of entriesOf([game], guess, referencing, seen)) yield { ...entry, guess };
      }
}

async function playersWith(admin: AdminClient, type: 'PlayerRenamed' | 'PlayerMerged'): Promise<Account[]> {
  const ids = new Set<string>();
  for await (const { items } of pagesOf((cursor) => admin.events({ type, limit: MAX_RECORDS, cursor })))
    for (const { data } of items) {
      const { playerId, into = playerId } = data as { playerId: string; into?: string };
      ids.add(playerId).add(into);
    }
  return (await checkNames(admin, ids)).flatMap(({ player }) => (player?.name ? player : []));
}
