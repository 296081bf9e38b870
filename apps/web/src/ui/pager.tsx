import type { VNode } from 'preact';
import { useState } from 'preact/hooks';

export interface Pages {
  readonly cursor: string | undefined;
  readonly trail: readonly string[];
  readonly setTrail: (trail: readonly string[]) => void;
}

/** The cursors that lead to a page of a list. Another `filter` is another list. */
export function usePages(filter: unknown): Pages {
  const list = JSON.stringify(filter);
  const [state, setState] = useState<{ list: string; trail: readonly string[] }>({ list, trail: [] });
  const trail = state.list === list ? state.trail : [];
  return { cursor: trail.at(-1), trail, setTrail: (next) => setState({ list, trail: next }) };
}

export function Pager({
  pages: { trail, setTrail },
  next,
}: {
  pages: Pages;
  next: string | null;
}): VNode | null {
  if (trail.length === 0 && next === null) return null;
  return (
    <div class="row end">
      <button aria-disabled={trail.length === 0} onClick={() => setTrail(trail.slice(0, -1))}>
        Previous
      </button>
      <button
        aria-disabled={next === null}
        onClick={() => next !== null && next !== trail.at(-1) && setTrail([...trail, next])}
      >
        Next
      </button>
    </div>
  );
}
