import { useMutation, useMutationState } from '@tanstack/preact-query';
import { useRef } from 'preact/hooks';
import { ConnectionError } from '#client';
import { cache, refreshAll } from './cache.js';
import { tell } from './notices.js';

export interface Action {
  /**
   * `doing` is shown meanwhile. `work` resolves with a sentence that says what came of it, unless the page shows that.
   * It is ignored while the last is under way.
   */
  readonly run: (doing: string, work: () => unknown) => void;
  readonly isBusy: boolean;
  readonly error?: unknown;
}

interface Options {
  /** An error is shown only for as long as this stays the same. */
  readonly occasion?: unknown;
  /** Everything is read again after it, unless it changes nothing, or has put its `reply` in the cache. */
  readonly changes?: 'nothing' | 'reply' | 'anything';
}

interface Deed {
  readonly doing: string;
  readonly work: () => unknown;
  readonly occasion: unknown;
}

export function useAction({ occasion, changes = 'anything' }: Options = {}): Action {
  const isRunning = useRef(false);
  const { mutate, isPending, error, variables } = useMutation<unknown, Error, Deed>(
    {
      mutationFn: ({ work }) => Promise.resolve(work()),
      onSettled(sentence, failure) {
        isRunning.current = false;
        if (typeof sentence === 'string') tell(sentence);
        // What failed may have been done all the same.
        if (changes === 'anything' || (changes === 'reply' && failure)) void refreshAll();
        setTimeout(keepFocus, 50);
      },
    },
    cache,
  );

  const isInDoubt = error instanceof ConnectionError && changes !== 'nothing';
  const shown = isInDoubt
    ? new Error('No answer came from the server, so this may or may not have been done.')
    : error;
  return {
    isBusy: isPending,
    error: (variables?.occasion === occasion && shown) || undefined,
    run(doing, work) {
      if (isRunning.current) return;
      isRunning.current = true;
      tell('');
      mutate({ doing, work, occasion });
    },
  };
}

/** The latest action that is under way, on any page. */
export function useDoing(): string | undefined {
  return useMutationState(
    { filters: { status: 'pending' }, select: ({ state }) => (state.variables as Deed).doing },
    cache,
  ).at(-1);
}

/** The button may have gone with what it did. */
function keepFocus(): void {
  if (document.activeElement === document.body) document.querySelector('h1')?.focus({ preventScroll: true });
}
