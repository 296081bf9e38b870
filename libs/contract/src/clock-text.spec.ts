import { expect, it } from '@jest/globals';
import { durationText } from './clock-text.js';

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
