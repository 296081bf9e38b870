import type { VNode } from 'preact';
import type { RatingChange } from '#client';
import { dayAt, dayText, longDayText } from '../state/days.js';
import { zone } from '../state/zone.js';
import { Chart } from '../ui/chart.js';

/** Games are rated in the order of entry, so a recorded one may follow a game that was played later. */
export function RatingChart({ ratings }: { ratings: readonly RatingChange[] }): VNode {
  const days = ratings.map(({ at }) => dayAt(Date.parse(at), zone.value));
  const isByDay = days.every((day, index) => day >= (days[index - 1] ?? day));

  return (
    <>
      <Chart
        title="Rating"
        plot={{
          kind: 'line',
          axis: isByDay ? 'After each game' : 'As entered',
          labels: days.map((day, index) => (isByDay ? dayText(day) : `Game ${index + 1}`)),
          notes: isByDay ? undefined : { heading: 'Played on', texts: days.map(longDayText) },
          series: [{ label: 'Rating', data: ratings.map(({ rating }) => rating) }],
        }}
      />
      {!isByDay && (
        <small class="muted">
          Games count in the order of entry, and some were recorded after later ones.
        </small>
      )}
    </>
  );
}
