import type { VNode } from 'preact';
import type { RatingChange } from '#client';
import { dayAt, dayText, longDayText } from '../state/days.js';
import { zone } from '../state/zone.js';
import { Chart } from '../ui/chart.js';

export function RatingChart({ ratings }: { ratings: readonly RatingChange[] }): VNode {
  const days = ratings.map(({ at }) => dayAt(Date.parse(at), zone.value));
  const isInOneYear = new Set(days.map((day) => day.slice(0, 'YYYY'.length))).size <= 1;

  return (
    <Chart
      title="Rating"
      plot={{
        kind: 'line',
        axis: 'After each game',
        labels: days.map(isInOneYear ? dayText : longDayText),
        series: [{ label: 'Rating', data: ratings.map(({ rating }) => rating) }],
      }}
    />
  );
}
