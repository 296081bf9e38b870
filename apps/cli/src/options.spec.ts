import { expect, it } from '@jest/globals';
import { timeControl } from './options.js';

it.each([
  ['3m+2', { initialSeconds: 180, incrementSeconds: 2 }],
  ['10/move', { initialSeconds: 10, incrementSeconds: 10, maxSeconds: 10 }],
  ['2m / move', { initialSeconds: 120, incrementSeconds: 120, maxSeconds: 120 }],
  ['1m+10,max=2m', { initialSeconds: 60, incrementSeconds: 10, maxSeconds: 120 }],
])('reads the clock %s', (text, clock) => {
  expect(timeControl(text)).toStrictEqual(clock);
});

it.each(['10+2/move', '/move', '1m+10,max='])('refuses the clock %s', (text) => {
  expect(() => timeControl(text)).toThrow('10/move');
});
