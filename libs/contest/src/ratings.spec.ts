import { expect, it } from '@jest/globals';
import { fitRatings } from './ratings.js';

const series = (points, pair = [0, 1]) => points.map((each) => ({ pair, points: each }));
const chanceOf = (lead) => 1 / (1 + 10 ** (-lead / 400));

it('gives 191 points for three wins to one', () => {
  const [better, worse] = fitRatings(2, series(Array(5000).fill(1.5)), [0, 1]);

  expect([better.elo - worse.elo, better.elo + worse.elo].map(Math.round).map(Math.abs)).toEqual([191, 0]);
});

it('is surer of a score that each opening repeats than of one that swings', () => {
  const width = (points) =>
    fitRatings(2, series(points), [0, 1]).map(({ eloLow, eloHigh }) => eloHigh - eloLow)[0];

  expect(3 * width(Array(10).fill(1))).toBeLessThan(width([2, 0, 2, 0, 2, 0, 2, 0, 2, 0]));
});

it('stays finite for a program that wins everything, and for no games at all', () => {
  const [winner] = fitRatings(2, series(Array(10).fill(2)), [0, 1]);

  expect([winner, ...fitRatings(3, [], [0, 1, 2])].flatMap(Object.values).every(Number.isFinite)).toBe(true);
  expect(winner.eloLow).toBeGreaterThan(0);
});

it('makes each program’s expected score what it scored, with one drawn game more', () => {
  const played = [...series([2, 1.5], [0, 1]), ...series([0.5], [0, 2]), ...series([2, 2, 1], [1, 2])];
  const [a, b, c] = fitRatings(3, played, [1, 2]).map(({ elo }) => elo);

  // The drawn game is half a game against each opponent.
  expect(4.5 * chanceOf(a - b) + 2.5 * chanceOf(a - c)).toBeCloseTo(4.5, 6);
  expect(4.5 * chanceOf(b - a) + 6.5 * chanceOf(b - c)).toBeCloseTo(6, 6);
  expect(b + c).toBeCloseTo(0, 6);
});

it('gives two programs Student’s interval for their score, in points of Elo', () => {
  const points = [2, 1.5, 0, 2, 1, 2];
  const [games, share] = [13, 9 / 13];
  const ofPrior = (share ** 2 + (1 - share) ** 2) / 2;
  const squares = points.reduce((sum, each) => sum + (each - 2 * share) ** 2, ofPrior);
  const error = Math.sqrt((squares * 7) / 6) / (games * share * (1 - share));

  const { elo, eloLow, eloHigh } = fitRatings(2, series(points), [1])[0];

  // From a table of t, at six degrees of freedom.
  for (const margin of [elo - eloLow, eloHigh - elo])
    expect(margin / ((400 / Math.LN10) * error)).toBeCloseTo(2.447, 2);
});

it('is as sure of a program as its own games allow, however many the others have played', () => {
  const widthBeside = (openings) => {
    const others = series(Array(openings).fill(1), [0, 1]);
    const { eloLow, eloHigh } = fitRatings(3, [...others, ...series([2, 0], [0, 2])], [0, 1])[2];
    return eloHigh - eloLow;
  };

  expect(widthBeside(200) / widthBeside(50)).toBeCloseTo(1, 1);
});
