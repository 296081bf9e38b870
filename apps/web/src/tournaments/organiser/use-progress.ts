import type { FourfoldClient, Pairing, Tournament } from '#client';
import { useRead } from '../../state/use-read.js';
import { readPairings } from '../reads.js';

export interface Progress {
  /** Of the round in play. */
  readonly pairings: readonly Pairing[];
  /** How many of those are not finished. */
  readonly lacking: number;
  /** The last round with a played result, or 0. */
  readonly lastPlayed: number;
  readonly canPair: boolean;
  readonly canTakeBack: boolean;
  readonly canFinish: boolean;
}

/** A bye or a forfeit is no played result. */
function isPlayed({ second, results }: Pairing): boolean {
  return second !== null && results.some(({ forfeit }) => !forfeit);
}

/** Back to the last round with a played result. After a correction, a knockout can have rounds beyond the one in play. */
async function readLastRounds(client: FourfoldClient, { id, format, round }: Tournament): Promise<Pairing[]> {
  if (format === 'knockout') return readPairings(client, id);
  const pairings: Pairing[] = [];
  for (let earlier = round; earlier > 0 && !pairings.some(isPlayed); earlier--)
    pairings.unshift(...(await readPairings(client, id, { round: earlier })));
  return pairings;
}

/** What the service would let the organiser do with the rounds. Nothing, until that is known, and unless it is running. */
export function useProgress(tournament: Tournament): Progress | undefined {
  const { id, status, format, round, rounds, advance, isHeld } = tournament;
  const { value, isChanging } = useRead(
    ['tournament', id, 'last-rounds', round],
    (client) => readLastRounds(client, tournament),
    { enabled: status === 'running' },
  );
  if (!value || isChanging || status !== 'running') return undefined;

  const pairings = value.filter((pairing) => pairing.round === round);
  const lacking = pairings.filter(({ finished }) => !finished).length;
  const lastPlayed = value.findLast(isPlayed)?.round ?? 0;
  return {
    pairings,
    lacking,
    lastPlayed,
    canPair:
      (isHeld || (advance === 'manual' && round !== rounds)) && value.every(({ finished }) => finished),
    canTakeBack: value.at(-1)?.round === round && lastPlayed < round,
    canFinish: format !== 'knockout' && lastPlayed > 0 && (lastPlayed < round || lacking === 0),
  };
}
