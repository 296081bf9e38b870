import { useMutation, useMutationState } from '@tanstack/preact-query';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { ConnectionError } from '#client';
import { cache, refreshAll } from './cache.js';
import { SHOWN_MS, tell, warning } from './notices.js';

const IN_DOUBT = 'No answer came from the server, so this may or may not have been done.';

export interface Action {
  /**
   * `doing` is shown meanwhile. `work` resolves with a sentence that says what came of it, unless the page shows that.
   * It is ignored while the last is under way, unless the occasion has changed, or it is another of a game's commands.
   */
  readonly run: (doing: string, work: () => unknown) => void;
  readonly isBusy: boolean;
  readonly error?: unknown;
  /** The occasion has changed since it was last run. */
  readonly isOvertaken: boolean;
}

interface Options {
  /** An error is shown only for as long as this stays the same. A game moves on unasked, so its errors stay until they can have been read. */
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
  const isInGame = changes === 'reply';
  const running = useRef<Deed | undefined>(undefined);
  const latest = useRef<Deed | undefined>(undefined);
  const isGone = useRef(false);
  useLayoutEffect(() => () => void (isGone.current = true), []);
  const explained = (failure: Error | null): Error | null =>
    failure instanceof ConnectionError && changes !== 'nothing' ? new Error(IN_DOUBT) : failure;

  const { mutate, isPending, error, variables } = useMutation<unknown, Error, Deed>(
    {
      mutationFn: ({ work }) => Promise.resolve(work()),
      onSettled(sentence, failure, deed) {
        if (running.current === deed) running.current = undefined;
        if (failure) {
          // In its place it would not be seen, or not for as long as a doubt must be.
          const report = `${deed.doing.replace('…', ':')} ${explained(failure)?.message ?? ''}`;
          const isReplaced = isInGame && latest.current !== deed;
          const isPast = isReplaced || (isInGame && deed.occasion !== occasion);
          if (isGone.current || (isPast && failure instanceof ConnectionError)) warning.value = report;
          else if (isReplaced) tell(report);
        }
        if (typeof sentence === 'string') tell(sentence);
        // What failed may have been done all the same.
        if (changes === 'anything' || (isInGame && failure)) void refreshAll();
        setTimeout(keepFocus, 50);
      },
    },
    cache,
  );

  const isUnread = useIsRecent(isInGame ? error : null);
  const isOvertaken = variables?.occasion !== occasion;

  return {
    isBusy: isPending,
    isOvertaken,
    error: ((!isOvertaken || isUnread) && explained(error)) || undefined,
    run(doing, work) {
      const last = running.current;
      if (last && last.occasion === occasion && (!isInGame || last.doing === doing)) return;
      running.current = latest.current = { doing, work, occasion };
      tell('');
      mutate(running.current);
    },
  };
}

function useIsRecent(error: Error | null): boolean {
  const [old, setOld] = useState<Error | null>(null);
  useEffect(() => {
    const timer = error ? setTimeout(() => setOld(error), SHOWN_MS) : undefined;
    return () => clearTimeout(timer);
  }, [error]);
  return error !== null && error !== old;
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
