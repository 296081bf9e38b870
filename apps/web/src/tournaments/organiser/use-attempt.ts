import { useRef } from 'preact/hooks';
import { newKey } from '#client';
import { useAction } from '../../state/use-action.js';
import { isRefusal } from '../../state/use-read.js';

type Work = (key: { idempotencyKey: string }) => Promise<string | undefined>;

export interface Attempts {
  /** The same `request` as one that has had no answer is sent with that one's key. */
  readonly attempt: (doing: string, request: unknown, work: Work) => void;
  readonly isBusy: boolean;
  readonly error?: unknown;
  /** While the last attempt has had no answer. */
  readonly retry?: () => void;
}

/** An action that is safe to repeat. Only the last key is kept, since after another command the same request means something new. */
export function useAttempt(occasion?: unknown): Attempts {
  const { run, isBusy, error } = useAction({ occasion });
  const unanswered = useRef<{ terms: string; idempotencyKey: string; retry: () => void }>(undefined);

  function attempt(doing: string, request: unknown, work: Work): void {
    run(doing, async () => {
      const terms = JSON.stringify([doing, request]);
      const idempotencyKey =
        unanswered.current?.terms === terms ? unanswered.current.idempotencyKey : newKey();
      unanswered.current = { terms, idempotencyKey, retry: () => attempt(doing, request, work) };

      const sentence = await work({ idempotencyKey }).catch((failure: unknown) => {
        if (isRefusal(failure)) unanswered.current = undefined;
        throw failure;
      });
      unanswered.current = undefined;
      return sentence;
    });
  }
  return { attempt, isBusy, error, retry: unanswered.current?.retry };
}
