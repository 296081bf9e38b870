import { useRef, useState } from 'preact/hooks';

export interface Action {
  /** Ignored while the last is under way, so that a double click does nothing twice. */
  readonly run: (work: () => unknown) => void;
  readonly isBusy: boolean;
  readonly error?: unknown;
}

export function useAction(): Action {
  const [state, setState] = useState<Omit<Action, 'run'>>({ isBusy: false });
  const isRunning = useRef(false);

  async function run(work: () => unknown): Promise<void> {
    if (isRunning.current) return;
    isRunning.current = true;
    setState({ isBusy: true });
    try {
      await work();
      setState({ isBusy: false });
    } catch (error) {
      setState({ isBusy: false, error });
    }
    isRunning.current = false;
  }
  return { ...state, run: (work) => void run(work) };
}
