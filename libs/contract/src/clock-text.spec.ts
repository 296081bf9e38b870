import { expect, it } from '@jest/globals';
import { durationText, spanText } from './clock-text.js';

it.each([
  [0, '0:00'],
  [1, '0:01'],
  [125_000, '2:05'],
  [600_000, '10:00'],
  [3_600_000, '1:00:00'],
  [86_399_000, '23:59:59'],
  [86_400_000 * 3 + 1000, '3d 0:00:01'],
])('%d ms is %s', (milliseconds, text) => {
  expect(durationText(milliseconds)).toBe(text);
});

it.each([
  [0, '0 s'],
  [2340, '2.3 s'],
  [59_990, '1 min'],
  [90_000, '1 min 30 s'],
  [3_605_000, '1 h'],
  [86_400_000, '1 day'],
  [1_163_413_300, '13 days 11 h'],
])('%d ms is a span of %s', (milliseconds, text) => {
  expect(spanText(milliseconds)).toBe(text);
});
