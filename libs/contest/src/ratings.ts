// Bradley and Terry's model, in which a draw is half a win, fitted to all games at once by Newton's method.
// The variance is the "sandwich" estimate, which takes the two games of an opening as one observation. So it holds
// whether they tend to cancel out, as when the opening decides, or to agree.

/** An opening that two programs have played from both sides. `points` are those of the first, from 0 to 2. */
export interface Observation {
  readonly pair: readonly [number, number];
  readonly points: number;
}

/** With its 95% interval. */
export interface Rating {
  readonly elo: number;
  readonly eloLow: number;
  readonly eloHigh: number;
}

/** All that two programs have played. */
interface Series {
  readonly pair: readonly [number, number];
  readonly points: number[];
}

type Matrix = number[][];

const ELO = 400 / Math.LN10;

/** Each program is credited with so many drawn games, shared among its opponents. That keeps a perfect score's rating finite. */
const PRIOR_DRAWS = 1;

/** `anchors` are the programs whose average is 0. */
export function fitRatings(
  programs: number,
  observations: readonly Observation[],
  anchors: readonly number[],
): Rating[] {
  const series = seriesOf(programs, observations);
  const prior = PRIOR_DRAWS / (programs - 1);
  const strengths = fitStrengths(programs, series, prior);
  const inverse = inverted(informationOf(series, strengths, prior));
  // A fit leaves smaller residuals than the truth would, by as many observations as it has free strengths.
  const inflation = (observations.length + 1) / Math.max(1, observations.length + 2 - programs);
  const spreads = series.map((each) => inflation * spreadOf(each, strengths, prior));

  const overAnchors = (valueOf: (anchor: number) => number): number =>
    sum(anchors.map(valueOf)) / anchors.length;
  const zero = overAnchors((anchor) => at(strengths, anchor));
  const ofZero = strengths.map((_, column) => overAnchors((anchor) => at(at(inverse, anchor), column)));

  return strengths.map((strength, program) => {
    const weights = at(inverse, program).map((weight, column) => weight - at(ofZero, column));
    const variance = sum(
      series.map(
        ({ pair: [one, other] }, index) => at(spreads, index) * (at(weights, one) - at(weights, other)) ** 2,
      ),
    );
    const played = sum(series.map(({ pair, points }) => (pair.includes(program) ? points.length : 0)));
    const [elo, margin] = [ELO * (strength - zero), ELO * quantileFor(played) * Math.sqrt(variance)];
    return { elo, eloLow: elo - margin, eloHigh: elo + margin };
  });
}

function seriesOf(programs: number, observations: readonly Observation[]): Series[] {
  const all = Array.from({ length: programs }, (_, other) =>
    Array.from({ length: other }, (__, one): Series => ({ pair: [one, other], points: [] })),
  );
  for (const { pair, points } of observations) at(at(all, pair[1]), pair[0]).points.push(points);
  return all.flat();
}

function fitStrengths(programs: number, series: readonly Series[], prior: number): number[] {
  let strengths = Array<number>(programs).fill(0);
  for (let longest = Infinity; longest > 1e-7;) {
    const surplus = Array<number>(programs).fill(0);
    for (const each of series) {
      const [one, other] = each.pair;
      const ahead = sum(each.points) + prior / 2 - gamesOf(each, prior) * chanceOf(each, strengths);
      surplus[one] = at(surplus, one) + ahead;
      surplus[other] = at(surplus, other) - ahead;
    }
    const steps = inverted(informationOf(series, strengths, prior)).map((row) =>
      sum(row.map((weight, column) => weight * at(surplus, column))),
    );
    longest = Math.max(...steps.map(Math.abs));
    // A long step could overshoot, since the likelihood is nearly flat far from its peak.
    const share = Math.min(1, 1 / longest);
    strengths = strengths.map((strength, program) => strength + share * at(steps, program));
  }
  return strengths;
}

/** Only differences can be known. Adding 1 to every cell settles the rest, and changes no difference. */
function informationOf(series: readonly Series[], strengths: readonly number[], prior: number): Matrix {
  const matrix = strengths.map(() => strengths.map(() => 1));
  for (const each of series) {
    const chance = chanceOf(each, strengths);
    const information = gamesOf(each, prior) * chance * (1 - chance);
    for (const row of each.pair)
      for (const column of each.pair)
        at(matrix, row)[column] = at(at(matrix, row), column) + (row === column ? information : -information);
  }
  return matrix;
}

/** The variance of a series' points. The prior's games count as if each were won or lost, or equal results would pass for certainty. */
function spreadOf(series: Series, strengths: readonly number[], prior: number): number {
  const chance = chanceOf(series, strengths);
  return (
    sum(series.points.map((points) => (points - 2 * chance) ** 2)) +
    (prior * (chance ** 2 + (1 - chance) ** 2)) / 2
  );
}

/** Student's t for 95%, by the first terms of its expansion in the degrees of freedom. */
function quantileFor(observations: number): number {
  const freedom = Math.max(1, observations);
  return 1.96 + 2.372 / freedom + 2.822 / freedom ** 2 + 2.556 / freedom ** 3;
}

function chanceOf({ pair: [one, other] }: Series, strengths: readonly number[]): number {
  return 1 / (1 + Math.exp(at(strengths, other) - at(strengths, one)));
}

function gamesOf({ points }: Series, prior: number): number {
  return 2 * points.length + prior;
}

/** By Gauss and Jordan, in place. It is positive definite, so no pivot is 0. */
function inverted(matrix: Matrix): Matrix {
  for (const [index, pivotRow] of matrix.entries()) {
    const pivot = at(pivotRow, index);
    pivotRow[index] = 1;
    pivotRow.forEach((value, column) => (pivotRow[column] = value / pivot));
    for (const row of matrix.filter((other) => other !== pivotRow)) {
      const factor = at(row, index);
      row[index] = 0;
      for (let column = 0; column < row.length; column++)
        row[column] = at(row, column) - factor * at(pivotRow, column);
    }
  }
  return matrix;
}

function at<Item>(list: readonly Item[], index: number): Item {
  return list[index] as Item;
}

function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}
