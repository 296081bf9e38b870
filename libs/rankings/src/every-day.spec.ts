import { expect, it } from '@jest/globals';
import { DAY_MS, everyDay, startOf } from './every-day.js';

const now = Date.parse('2028-03-01T10:00:00Z');
const at = (time) => new Date(time).toISOString();

it.each([
  ['the first game to today', {}, ['2028-02-28'], ['2028-02-28', '2028-02-29', '2028-03-01']],
  ['nothing, with no game', {}, [], []],
  ['a game from a clock that is ahead', {}, ['2028-03-02'], ['2028-03-02']],
  [
    'a period, whose end is left out',
    { from: at('2027-12-31'), to: at('2028-01-02') },
    [],
    ['2027-12-31', '2028-01-01'],
  ],
  [
    'days that it only touches',
    { from: at('2028-01-01T23:00Z'), to: at('2028-01-02T00:00:00.001Z') },
    [],
    ['2028-01-01', '2028-01-02'],
  ],
  [
    'nothing, for a period that ends before it begins',
    { from: at('2028-01-01T12:00Z'), to: at('2028-01-01T11:00Z') },
    [],
    [],
  ],
])('covers %s', (_, period, played, days) => {
  expect(everyDay(period, played.map(Date.parse), now)).toEqual(days);
});

it('refuses a period of more than a century, at once', () => {
  expect(() => everyDay({ from: at('0001-01-01') }, [], now)).toThrow(
    'from must be at most 36,600 days before the end of the report.',
  );
});

it('covers 36,600 days at most, and blames the end if the period has no start', () => {
  const upTo = (days) => () => everyDay({ to: at(days * 86_400_000) }, [0], now);

  expect(upTo(36_600)()).toHaveLength(36_600);
  expect(upTo(36_601)).toThrow('to must be at most 36,600 days after the first game.');
});

it('covers the dates of a zone', () => {
  const evening = { from: at('2028-01-01T22:00Z'), to: at('2028-01-01T23:30Z') };

  expect(everyDay({ ...evening, tz: 'Europe/Warsaw' }, [], now)).toEqual(['2028-01-01', '2028-01-02']);
  expect(everyDay({ tz: 'Pacific/Pago_Pago' }, [Date.parse('2028-02-29T10:00Z')], now)).toEqual([
    '2028-02-28',
    '2028-02-29',
  ]);
});

it('knows when a date begins in each zone, also as the clocks change', () => {
  const start = (date, tz) => at(startOf(Date.parse(date) / DAY_MS, tz));

  expect([
    start('2026-03-29', 'Europe/Warsaw'),
    start('2026-03-30', 'Europe/Warsaw'),
    start('2026-03-30', 'UTC'),
  ]).toEqual(['2026-03-28T23:00:00.000Z', '2026-03-29T22:00:00.000Z', '2026-03-30T00:00:00.000Z']);
});
