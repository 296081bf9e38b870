import type { VNode } from 'preact';
import type { ProjectionStatus } from '#client';
import { useAction } from '../state/use-action.js';
import { useInterval } from '../state/use-interval.js';
import { useLoad } from '../state/use-load.js';
import { Card } from '../ui/page.js';
import { Failure, Loaded } from '../ui/states.js';
import { type Column, Table } from '../ui/table.js';
import { admin } from './admin.js';

const BADGES = { live: 'badge good', rebuilding: 'badge accent', halted: 'badge bad' };

export function Projections(): VNode {
  const load = useLoad((client) => admin(client).projections(), []);
  const { run, error } = useAction();
  useInterval(load.reload, load.value?.items.some(({ state }) => state === 'rebuilding') ? 250 : 2000);

  const columns: Column<ProjectionStatus>[] = [
    { heading: 'Projection', cell: ({ name }) => <strong>{name}</strong> },
    {
      heading: 'State',
      cell: ({ state }) => (
        <span class={BADGES[state]} role="status">
          {state}
        </span>
      ),
    },
    { heading: 'Position', cell: ({ position }) => position.toLocaleString(), class: 'number wide' },
    { heading: 'Lag', cell: ({ lag }) => lag.toLocaleString(), class: 'number' },
    {
      heading: 'Rebuild',
      class: 'number',
      cell: ({ name, position, lag, rebuildPosition }) =>
        rebuildPosition === null ? (
          <button
            aria-label={`Rebuild ${name}`}
            onClick={() => run(() => admin().rebuild(name).then(load.reload))}
          >
            Rebuild
          </button>
        ) : (
          <progress aria-label={`Rebuilding ${name}`} max={position + lag} value={rebuildPosition} />
        ),
    },
  ];

  return (
    <Card title="Read models">
      <p class="muted">Lag is in events. A rebuild folds the whole log again, while play goes on.</p>
      <Failure error={error} />
      <Loaded load={load}>
        {({ items }) => (
          <Table label="Read models" columns={columns} rows={items} keyOf={({ name }) => name} />
        )}
      </Loaded>
    </Card>
  );
}
