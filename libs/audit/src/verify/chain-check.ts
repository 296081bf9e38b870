import type { Finding, Head } from '#contract';
import { EMPTY_HEAD, isChained, type NamedCheckpoint, type StoredEvent } from '#event-store';

/** Each link is checked against the stored hash before it, so that every altered event is found, and no other. */
export class ChainCheck {
  private previous = EMPTY_HEAD;

  constructor(private readonly noted: Head = EMPTY_HEAD) {}

  next(event: StoredEvent, digest?: string): Finding | undefined {
    const { previous, noted } = this;
    const { position, hash } = event;
    if (position < 1)
      return finding(position, `There is an event at position ${position}, before the first.`);
    this.previous = { position, hash };

    const expected = previous.position + 1;
    if (position > expected) {
      const missing =
        position - 1 > expected ? `Positions ${expected} to ${position - 1} are` : `Position ${expected} is`;
      return finding(expected, `${missing} missing.`);
    }
    if (!isChained(previous, event, digest))
      return finding(position, `The event at position ${position} does not match its hash.`);
    return position === noted.position && hash !== noted.hash ? rewritten(position) : undefined;
  }

  end(): Finding | undefined {
    const { previous, noted } = this;
    if (noted.position === 0 && noted.hash !== EMPTY_HEAD.hash) return rewritten(0);
    if (previous.position >= noted.position) return undefined;
    return finding(
      previous.position + 1,
      `The log ends at position ${previous.position}, and the noted head is at ${noted.position}.`,
    );
  }
}

/** A checkpoint that the log no longer has shows a cut even with no noted head, and however the log has grown since. */
export function findLoss(checkpoints: readonly NamedCheckpoint[]): Finding | undefined {
  const halted = checkpoints.filter(({ isLost }) => isLost);
  const [lost] = halted.toSorted((a, b) => b.position - a.position);
  if (!lost) return undefined;

  const { position, head } = lost;
  const fault =
    head.position < position
      ? `The log ends at position ${head.position}, but the read models have seen ${position} events.`
      : `The event at position ${position} is not the one that the read models have seen, so the log has lost events.`;
  return finding(
    Math.min(position, head.position + 1),
    `${fault} Restore a backup: a rebuild would drop what is left of the lost ones. Halted by it: ${halted.map(({ name }) => name).join(', ')}.`,
  );
}

function rewritten(position: number): Finding {
  return finding(
    position,
    `The hash at position ${position} is not the noted one: an event up to there has changed.`,
  );
}

function finding(position: number, message: string): Finding {
  return { kind: 'finding', layer: 'chain', position, message };
}
