import type { VNode } from 'preact';
import type { Report } from '#client';
import { dayText } from '../state/days.js';
import { zone } from '../state/zone.js';
import { Card } from '../ui/page.js';
import { Chart } from '../ui/chart.js';
import type { Plot } from '../ui/draw-chart.js';

const OUTCOMES = [
  ['firstPlayerWins', 'First player wins'],
  ['secondPlayerWins', 'Second player wins'],
  ['draws', 'Draws'],
] as const;

export function ReportCharts({ report: { days, openings } }: { report: Report }): VNode {
  const perDay: Plot = {
    kind: 'bar',
    axis: `Day (${zone.value})`,
    labels: days.map(({ date }) => dayText(date)),
    series: [{ label: 'Games', data: days.map(({ games }) => games) }],
  };
  const byOpening: Plot = {
    kind: 'bar',
    axis: 'Column of the first disc',
    labels: openings.map(({ column }) => String(column)),
    series: OUTCOMES.map(([outcome, label]) => ({
      label,
      data: openings.map((opening) => opening[outcome]),
    })),
  };
  return (
    <div class="stack">
      <Card title="Games per day">
        <Chart title="Games per day" plot={perDay} />
      </Card>
      {openings.length > 0 && (
        <Card title="Results by opening column">
          <Chart title="Results by opening column" plot={byOpening} />
        </Card>
      )}
    </div>
  );
}
