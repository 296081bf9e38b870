import { useRef, useState } from 'preact/hooks';

export interface Action {
  /** Ignored while the last is under way. */
  readonly run: (work: () => unknown) => void;
  readonly isBusy: boolean;
  readonly error?: unknown;
}

/** An error is shown only for as long as its `occasion` lasts. */
export function useAction(occasion?: unknown): Action {
  const [state, setState] = useState<Omit<Action, 'run'> & { occasion?: unknown }>({ isBusy: false });
  const isRunning = useRef(false);

  async function run(work: () => unknown): Promise<void> {
    if (isRunning.current) return;
    isRunning.current = true;
    setState({ isBusy: true });
    try {
      await work();
      setState({ isBusy: false });
    } catch (error) {
      setState({ isBusy: false, error, occasion });
    }
    isRunning.current = false;
    // The button may have gone with what it did.
    requestAnimationFrame(
      () =>
        document.activeElement === document.body &&
        document.querySelector('h1')?.focus({ preventScroll: true }),
    );
  }
  return {
    isBusy: state.isBusy,
    error: state.occasion === occasion ? state.error : undefined,
    run: (work) => void run(work),
  };
}
