import type { ProvenEvent } from '#contract';
import { digestOf } from '#event-store';
import { type Checkpoint, readCheckpoint } from './merkle/checkpoint.js';
import { isConsistent, isIncluded, leafHash, type TreeHead } from './merkle/merkle.js';
import { isSignedBy, type Verifier } from './merkle/signed-note.js';

// What an outsider does with a proof. It needs no database.

/** Its message is for whoever checks. */
export class BadProof extends Error {
  static because(why: string): BadProof {
    return new BadProof(`The proof does not hold. ${why}`);
  }
}

export function isInTree({ position, event, hashes }: ProvenEvent, head: TreeHead): boolean {
  const digest = digestOf(event);
  return (
    digest !== undefined &&
    isIncluded(leafHash(Buffer.from(digest, 'hex')), position - 1, head, hashes.map(bytesOf))
  );
}

/** Gives the events that the key has signed. */
export function checkProof(
  json: string,
  verifier: Verifier,
): { checkpoint: Checkpoint; events: ProvenEvent[] } {
  const { checkpoint, events } = readProof(json);
  if (!isSignedBy(checkpoint.note, verifier))
    throw BadProof.because('Its checkpoint is not signed by that key.');

  const stranger = events.find((event) => !isInTree(event, checkpoint));
  if (stranger)
    throw BadProof.because(
      `The event at position ${stranger.position} is not in the signed log as it stands here.`,
    );
  return { checkpoint, events };
}

/** Holds a proof's checkpoint against one that was kept, which may be the earlier or the later. */
export async function checkSameLog(
  checkpoint: TreeHead,
  saved: string,
  verifier: Verifier,
  consistency: (from: number, to: number) => Promise<readonly string[]>,
): Promise<TreeHead> {
  const kept = readCheckpoint(saved);
  if (!kept)
    throw new BadProof('The kept checkpoint must be the text of GET /v1/checkpoint, whole and unchanged.');
  if (!isSignedBy(kept.note, verifier)) throw new BadProof('The kept checkpoint is not signed by that key.');
  if (kept.size === 0) throw new BadProof('The kept checkpoint is of an empty log, so it shows nothing.');

  const [earlier, later] = kept.size < checkpoint.size ? [kept, checkpoint] : [checkpoint, kept];
  const hashes = earlier.size < later.size ? await consistency(earlier.size, later.size) : [];
  if (!isConsistent(earlier, later, hashes.map(bytesOf)))
    throw BadProof.because(
      `Its log of ${checkpoint.size} events and your checkpoint of ${kept.size} are not one history.`,
    );
  return kept;
}

function readProof(json: string): { checkpoint: Checkpoint; events: ProvenEvent[] } {
  let detail: unknown;
  try {
    const saved = JSON.parse(json) as { checkpoint: string; events: ProvenEvent[]; detail?: unknown };
    ({ detail } = saved);
    const [checkpoint, events] = [readCheckpoint(saved.checkpoint), saved.events];
    if (checkpoint && events.length > 0 && events.every(hasShape)) return { checkpoint, events };
  } catch {
    // Whatever else it is.
  }
  throw new BadProof(
    typeof detail === 'string'
      ? `The file is not a proof, but an error: ${detail.slice(0, 200).replaceAll('\n', ' ')}`
      : 'The file is not a proof: it must be the JSON of GET /v1/games/{id}/proof, whole and unchanged.',
  );
}

function hasShape({ position, event, hashes }: ProvenEvent): boolean {
  return Number.isInteger(position) && 'type' in event && hashes.every((hash) => typeof hash === 'string');
}

function bytesOf(base64: string): Buffer {
  return Buffer.from(base64, 'base64');
}
