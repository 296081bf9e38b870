import { useMutation, useMutationState } from '@tanstack/preact-query';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { ConnectionError } from '#client';
import { cache, refreshAll } from './cache.js';
import { tell, warning } from './notices.js';

const IN_DOUBT = 'No answer came from the server, so this may or may not have been done.';

export interface Action {
  /**
   * `doing` is shown meanwhile. `work` resolves with a sentence that says what came of it, unless the page shows that.
   * It is ignored while the last is under way, unless the occasion has changed.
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
  const running = useRef<Deed | undefined>(undefined);
  const isGone = useRef(false);
  useLayoutEffect(() => () => void (isGone.current = true), []);
  const explained = (failure: Error | null): Error | null =>
    failure instanceof ConnectionError && changes !== 'nothing' ? new Error(IN_DOUBT) : failure;

  const { mutate, isPending, error, variables } = useMutation<unknown, Error, Deed>(
    {
      mutationFn: ({ work }) => Promise.resolve(work()),
      onSettled(sentence, failure, deed) {
        if (running.current === deed) running.current = undefined;
        // In its place it would not be seen. A refusal that the new occasion explains is no news.
        const isOvertaken =
          changes === 'reply' && deed.occasion !== occasion && failure instanceof ConnectionError;
        if (failure && (isGone.current || isOvertaken))
          warning.value = `${deed.doing.replace('…', ':')} ${explained(failure)?.message ?? ''}`;
        if (typeof sentence === 'string') tell(sentence);
        // What failed may have been done all the same.
        if (changes === 'anything' || (changes === 'reply' && failure)) void refreshAll();
        setTimeout(keepFocus, 50);
      },
    },
    cache,
  );

  return {
    isBusy: isPending,
    error: (variables?.occasion === occasion && explained(error)) || undefined,
    run(doing, work) {
      if (running.current && running.current.occasion === occasion) return;
      running.current = { doing, work, occasion };
      tell('');
      mutate(running.current);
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
