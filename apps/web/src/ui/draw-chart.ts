import {
  BarController,
  BarElement,
  CategoryScale,
  Chart,
  Legend,
  LinearScale,
  LineController,
  LineElement,
  PointElement,
  Tooltip,
} from 'chart.js';

Chart.register(
  BarController,
  BarElement,
  CategoryScale,
  Legend,
  LinearScale,
  LineController,
  LineElement,
  PointElement,
  Tooltip,
);

export interface Plot {
  /** Bars are stacked. */
  readonly kind: 'bar' | 'line';
  readonly axis: string;
  readonly labels: readonly string[];
  readonly series: readonly { readonly label: string; readonly data: readonly (number | null)[] }[];
}

/** Its colours are the page's. Returns the function that takes it away. */
export function drawChart(canvas: HTMLCanvasElement, { kind, axis, labels, series }: Plot): () => void {
  const style = getComputedStyle(canvas);
  const color = (name: string): string => style.getPropertyValue(`--${name}`);
  Object.assign(Chart.defaults, { color: color('muted'), borderColor: color('line') });
  Chart.defaults.font.family = style.fontFamily;

  const stacked = kind === 'bar';
  const chart = new Chart(canvas, {
    type: kind,
    data: {
      labels: [...labels],
      datasets: series.map(({ label, data }, index) => ({
        label,
        data: [...data],
        backgroundColor: color(`series-${index + 1}`),
        borderColor: color(`series-${index + 1}`),
        borderWidth: stacked ? 0 : 2,
        pointRadius: data.length > 60 ? 0 : 2.5,
        maxBarThickness: 48,
      })),
    },
    options: {
      animation: false,
      maintainAspectRatio: false,
      interaction: { mode: 'index', intersect: false },
      plugins: {
        legend: { display: series.length > 1, align: 'start', labels: { boxWidth: 12 } },
      },
      scales: {
        x: {
          stacked,
          grid: { display: false },
          title: { display: true, text: axis },
          ticks: { maxRotation: 0, autoSkipPadding: 16 },
        },
        y: {
          stacked,
          border: { display: false },
          grid: { color: color('line') },
          ticks: { precision: 0, maxTicksLimit: 6 },
        },
      },
    },
  });
  return () => chart.destroy();
}
