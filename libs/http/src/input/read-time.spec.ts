import { expect, it } from '@jest/globals';
import { readTime, readZone } from './read-time.js';

it.each([
  ['2026-03-31', '2026-03-31T00:00:00.000Z'],
  [' 2024-02-29 ', '2024-02-29T00:00:00.000Z'],
  ['2026-03-31T18:05', '2026-03-31T18:05:00.000Z'],
  ['2026-03-31 18:05:09', '2026-03-31T18:05:09.000Z'],
  ['2026-03-31t18:05:09.123456z', '2026-03-31T18:05:09.123Z'],
  ['2026-03-31T18:05:09+02:00', '2026-03-31T16:05:09.000Z'],
  ['2026-03-31T18:05:09 02:00', '2026-03-31T16:05:09.000Z'],
  ['2026-03-31T18:05:09-0530', '2026-03-31T23:35:09.000Z'],
  ['2026-03-31 18:05:09+02', '2026-03-31T16:05:09.000Z'],
  ['1774980309123', '2026-03-31T18:05:09.123Z'],
  ['0', '1970-01-01T00:00:00.000Z'],
])('reads %j as %s', (text, time) => {
  expect(readTime(text)).toBe(time);
});

it.each([
  'yesterday',
  'today-',
  'today-1.5',
  '01/02/2026',
  '2026-02-30',
  '2026-13-01',
  '2026-03-31T25:00',
  '2026-03-31T18:0509',
  '0000-01-01',
  '-5',
  '2030',
  '203001',
  '20300101',
  '1774980309',
  '9'.repeat(16),
])('cannot read %j', (text) => {
  expect(readTime(text)).toBeUndefined();
});

it.each([
  ['a date in winter', '2026-03-29', 'Europe/Warsaw', '2026-03-28T23:00:00.000Z'],
  ['a date in summer', '2026-03-30', 'Europe/Warsaw', '2026-03-29T22:00:00.000Z'],
  ['a time', '2026-03-12 23:50:01.5', 'Asia/Kathmandu', '2026-03-12T18:05:01.500Z'],
  ['a time that is skipped, an hour on', '2026-03-29T02:30', 'Europe/Warsaw', '2026-03-29T01:30:00.000Z'],
  ['a time that comes twice, as the first', '2026-10-25T02:30', 'Europe/Warsaw', '2026-10-25T00:30:00.000Z'],
  ['a date with no midnight', '2026-09-06', 'America/Santiago', '2026-09-06T04:00:00.000Z'],
  ['the end of a day', '2026-03-29T24:00', 'Europe/Warsaw', '2026-03-29T22:00:00.000Z'],
  ['a time with an offset as it is', '2026-03-12T10:00Z', 'Europe/Warsaw', '2026-03-12T10:00:00.000Z'],
  ['milliseconds as they are', '1774980309123', 'Europe/Warsaw', '2026-03-31T18:05:09.123Z'],
])('in a zone, reads %s', (_, text, zone, time) => {
  expect(readTime(text, zone)).toBe(time);
});

it.each([
  ['today', '2026-03-29T21:59:59Z', '2026-03-28T23:00:00.000Z'],
  [' Today ', '2026-03-29T22:00:00Z', '2026-03-29T22:00:00.000Z'],
  ['today-6', '2026-03-29T22:00:00Z', '2026-03-23T23:00:00.000Z'],
])('in Warsaw, reads %j at %s as %s', (text, now, time) => {
  expect(readTime(text, 'Europe/Warsaw', Date.parse(now))).toBe(time);
});

it.each([
  [' europe/warsaw ', 'Europe/Warsaw'],
  ['America/New York', 'America/New_York'],
  ['Asia/Calcutta', 'Asia/Calcutta'],
  ['Etc/GMT 1', 'Etc/GMT+1'],
  ['utc', 'UTC'],
  ['Warsaw', undefined],
  ['UTC+2', undefined],
  ['2026-03-12T10:00Z', undefined],
])('reads the zone %j as %s', (text, zone) => {
  expect(readZone(text)).toBe(zone);
});
