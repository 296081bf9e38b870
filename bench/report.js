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

const figures = (results, figure) => results.map((result) => result[figure]);

/** `rounds` has, for each contender's name, a `{ rate, p50, p99, cpuMsPerMove }` for each round. */
function movesTable(clients, rounds) {
  const rows = Object.entries(rounds).map(([name, results]) => {
    const rates = figures(results, 'rate');
    return [
      name,
      whole(median(rates)),
      `${whole(Math.min(...rates))} to ${whole(Math.max(...rates))}`,
      median(figures(results, 'p50')).toFixed(2),
      median(figures(results, 'p99')).toFixed(2),
      whole(1000 * median(figures(results, 'cpuMsPerMove'))),
    ];
  });
  return table([`${clients} at once`, 'moves/s', 'range', 'p50 ms', 'p99 ms', 'CPU µs/move'], rows);
}

export function reportRivals(clients, rounds) {
  const rate = (name) => median(figures(rounds[name], 'rate'));

  const versusEmmett = (rate('Fourfold') / rate('Emmett')).toFixed(2);
  const byRound = rounds.Fourfold.map((round, index) => (round.rate / rounds.Emmett[index].rate).toFixed(1));
  const ofFloor = Math.round((100 * rate('Fourfold')) / rate('In memory'));
  return `${movesTable(clients, rounds)}\nFourfold: ${versusEmmett} times Emmett (by round: ${byRound.join(', ')}), and ${ofFloor}% of the in-memory floor.`;
}

export function reportPair(clients, rounds) {
  const { 'This build': ours, ...other } = rounds;
  const [[name, theirs]] = Object.entries(other);

  // Taken within each round, because the machine's speed drifts from one to the next.
  function ratio(figure) {
    const ratios = ours.map((result, round) => result[figure] / theirs[round][figure]);
    const byRound = ratios.map((each) => each.toFixed(2)).join(', ');
    return `${median(ratios).toFixed(3)} times ${name} (by round: ${byRound}).`;
  }
  return `${movesTable(clients, rounds)}\nMoves a second: ${ratio('rate')}\nProcessor time a move: ${ratio('cpuMsPerMove')}`;
}
