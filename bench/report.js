export function percentile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))];
}

export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[Math.floor((sorted.length - 1) / 2)] + sorted[Math.floor(sorted.length / 2)]) / 2;
}

export const whole = (number) => Math.round(number).toLocaleString('en');

/** Calls it that many times, one after another, after as many to warm up. */
export async function medianMs(call, times) {
  const durations = [];
  while (durations.length < 2 * times) {
    const start = performance.now();
    await call();
    durations.push(performance.now() - start);
  }
  return median(durations.slice(times));
}

export function table(headings, rows) {
  const widths = headings.map((_, column) =>
    Math.max(...[headings, ...rows].map((row) => row[column].length)),
  );
  const line = (row) =>
    row.map((cell, column) => (column ? cell.padStart(widths[column]) : cell.padEnd(widths[0]))).join('   ');
  return `\n${[headings, ...rows].map(line).join('\n')}`;
}

/** `rounds` has, for each contender's name, a `{ rate, p50, p99 }` for each round. */
export function report(clients, rounds) {
  const figures = (name, figure) => rounds[name].map((round) => round[figure]);
  const rate = (name) => median(figures(name, 'rate'));

  const rows = Object.keys(rounds).map((name) => [
    name,
    whole(rate(name)),
    `${whole(Math.min(...figures(name, 'rate')))} to ${whole(Math.max(...figures(name, 'rate')))}`,
    median(figures(name, 'p50')).toFixed(2),
    median(figures(name, 'p99')).toFixed(2),
  ]);

  const versusEmmett = (rate('Fourfold') / rate('Emmett')).toFixed(2);
  const byRound = rounds.Fourfold.map((round, index) => (round.rate / rounds.Emmett[index].rate).toFixed(1));
  const ofFloor = Math.round((100 * rate('Fourfold')) / rate('In memory'));
  return `${table([`${clients} at once`, 'moves/s', 'range', 'p50 ms', 'p99 ms'], rows)}\nFourfold: ${versusEmmett} times Emmett (by round: ${byRound.join(', ')}), and ${ofFloor}% of the in-memory floor.`;
}
