import type { Appended } from '../core/event-log.js';
import { type Condition, type EncodedAppend, refusalFor } from './encode-append.js';

interface Uncontested {
  readonly batch: EncodedAppend[];
  /** From the answers to the batch, those to all that had queued. */
  readonly answerAll: (answers: readonly Appended[]) => (Appended | 'send-again')[];
}

/**
 * Postgres checks each append against the log, and not against the rest of its batch. So of the rivals for one key, or
 * for one version of a stream, only the first is sent. The others are refused if it is stored, and otherwise queue again.
 */
export function withoutRivals(queued: readonly EncodedAppend[]): Uncontested {
  const batch: EncodedAppend[] = [];
  const holders = new Map<string, number>();

  const places = queued.map((append): { place: number; contested?: Condition } => {
    const claims = append.conditions.filter(({ kind }) => kind !== 'missing-event');
    const contested = claims.find((claim) => holders.has(nameOf(claim)));
    if (contested) return { place: Number(holders.get(nameOf(contested))), contested };

    for (const claim of claims) holders.set(nameOf(claim), batch.length);
    return { place: batch.push(append) - 1 };
  });

  return {
    batch,
    answerAll: (answers) =>
      places.map(({ place, contested }) => {
        const answer = answers[place] as Appended;
        if (!contested) return answer;
        return answer.kind === 'stored' ? refusalFor(contested) : 'send-again';
      }),
  };
}

function nameOf(claim: Condition): string {
  return claim.kind === 'duplicate-key' ? claim.keyHash : `${claim.stream} ${claim.version}`;
}
