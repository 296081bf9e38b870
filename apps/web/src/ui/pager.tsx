import type { VNode } from 'preact';
import { useState } from 'preact/hooks';

export interface Pages<Step = string> {
  /** The last step taken. */
  readonly cursor: Step | undefined;
  readonly forward: (step: Step) => void;
  /** Absent on the first page. */
  readonly back?: () => void;
  readonly reset: () => void;
}

/** By list. They are kept in the history's entry, so that Back returns to the same page. */
function keptTrails<Step>(): Partial<Record<string, readonly Step[]>> {
  return (history.state as { trails?: Record<string, Step[]> } | null)?.trails ?? {};
}

function keepTrail(list: string, trail: readonly unknown[]): void {
  if (trail.length === 0 && !keptTrails()[list]?.length) return;
  try {
    history.replaceState({ trails: { ...keptTrails(), [list]: trail } }, '');
  } catch {
    // Safari limits how often. Back then leads to an earlier page.
  }
}

/** The steps that lead to a page of a list. Another `filter` is another list, which begins at its start. */
export function usePages<Step = string>(filter: unknown): Pages<Step> {
  const list = JSON.stringify(filter);
  const [state, setState] = useState<{ list: string; trail: readonly Step[] }>({
    list,
    trail: keptTrails<Step>()[list] ?? [],
  });
  function setTrail(trail: readonly Step[]): void {
    keepTrail(state.list, trail);
    setState({ list, trail });
  }
  if (state.list !== list) setTrail([]);

  const trail = state.list === list ? state.trail : [];
  return {
    cursor: trail.at(-1),
    // A second click may come before the page does.
    forward: (step) => JSON.stringify(step) !== JSON.stringify(trail.at(-1)) && setTrail([...trail, step]),
    back: trail.length > 0 ? () => setTrail(trail.slice(0, -1)) : undefined,
    reset: () => setTrail([]),
  };
}

export function Pager({
  pages,
  next,
  labels,
}: {
  pages: Pages;
  next: string | null;
  labels?: Labels;
}): VNode | null {
  return (
    <Steps
      previous={pages.back}
      next={next === null ? undefined : () => pages.forward(next)}
      labels={labels}
    />
  );
}

type Labels = readonly [previous: string, next: string];

/** Two buttons, unless neither leads anywhere. */
export function Steps({
  previous,
  next,
  labels = ['Previous', 'Next'],
}: {
  previous?: () => void;
  next?: () => void;
  labels?: Labels;
}): VNode | null {
  if (!previous && !next) return null;
  return (
    <div class="row end">
      {[previous, next].map((step, index) => (
        <button key={index} aria-disabled={!step} onClick={step}>
          {labels[index]}
        </button>
      ))}
    </div>
  );
}
