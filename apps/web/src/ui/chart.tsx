import { signal } from '@preact/signals';
import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { useRead } from '../state/use-read.js';
import { Failure } from './states.js';
import { Table } from './table.js';
import type { Plot } from './draw-chart.js';

const schemeChanges = signal(0);
matchMedia('(prefers-color-scheme: dark)').addEventListener('change', () => schemeChanges.value++);

/** With the same figures as a table, for whoever cannot see it. The library is loaded with the first chart. */
export function Chart({ title, plot }: { title: string; plot: Plot }): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [isOpen, setOpen] = useState(false);
  const { value: library, error } = useRead(['charts'], () => import('./draw-chart.js'), { isFinal: true });

  useEffect(
    () => (canvas.current ? library?.drawChart(canvas.current, plot) : undefined),
    [library, JSON.stringify(plot), schemeChanges.value],
  );

  const columns = [
    { heading: plot.axis, cell: (index: number) => plot.labels[index] },
    ...plot.series.map(({ label, data }) => ({
      heading: label,
      cell: (index: number) => data[index] ?? 'Unknown',
      class: 'number',
    })),
  ];
  return (
    <>
      <Failure error={error} retry={() => location.reload()} />
      <div class="chart">
        <canvas ref={canvas} role="img" aria-label={`Chart: ${title}`} />
      </div>
      <details onToggle={(event) => setOpen(event.currentTarget.open)}>
        <summary>{title} as a table</summary>
        {isOpen && <Table label={title} columns={columns} rows={[...plot.labels.keys()]} keyOf={String} />}
      </details>
    </>
  );
}
