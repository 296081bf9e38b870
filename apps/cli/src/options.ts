import { InvalidArgumentError, Option } from 'commander';
import { Temporal } from 'temporal-polyfill';
import type { ClockRequest, ComputerLevel } from '#client';
import { COMPUTER_LEVELS } from '#contract';
import { isEncoding } from '#sheets';

export function urlOption(): Option {
  return new Option(
    '--url <url>',
    'the server (default: FOURFOLD_URL, else the one on this machine, started if need be)',
  );
}

export function zoneOption(): Option {
  return new Option(
    '--tz <zone>',
    'the zone of dates, and of times with no offset, like Europe/Warsaw (default: UTC)',
  );
}

export function timeZone(text: string): string {
  try {
    const { timeZoneId } = Temporal.Now.zonedDateTimeISO(text.trim().replaceAll(' ', '_'));
    if (/^[a-z]/i.test(timeZoneId)) return timeZoneId;
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
  }
  throw new InvalidArgumentError('It must be the name of a time zone, like Europe/Warsaw.');
}

export function encodingOption(): Option {
  return new Option(
    '--encoding <name>',
    'of a file with no byte-order mark, like windows-1250 (default: UTF-8)',
  ).argParser((label) => {
    if (!isEncoding(label))
      throw new InvalidArgumentError('It must be an encoding, like windows-1250 or utf-16le.');
    return label;
  });
}

export function wholeNumber(text: string): number {
  if (!/^\s*[1-9]\d{0,8}\s*$/.test(text)) throw new InvalidArgumentError('It must be a whole number from 1.');
  return Number(text);
}

export function wholeNumberOrZero(text: string): number {
  if (!/^\s*\d{1,9}\s*$/.test(text)) throw new InvalidArgumentError('It must be a whole number.');
  return Number(text);
}

const UNIT_SECONDS: Partial<Record<string, number>> = { m: 60, h: 3600, d: 86_400 };

const SPAN = '([1-9]\\d{0,6}[smhd]?)';
const TIME_CONTROL = new RegExp(`^${SPAN}(?:(/move)|(?:\\+(\\d{1,5})s?)?(?:,max=${SPAN})?)$`);

export function timeControl(text: string): ClockRequest {
  const [, initial, perMove, increment = '0', most] =
    TIME_CONTROL.exec(text.replace(/\s/g, '').toLowerCase()) ?? [];
  if (!initial)
    throw new InvalidArgumentError(
      'It must be a time and, if you like, seconds a move: 90, 3m+2 or 1h. For a limit on each move, write 10/move.',
    );
  const initialSeconds = secondsIn(initial);
  if (perMove) return { initialSeconds, incrementSeconds: initialSeconds, maxSeconds: initialSeconds };
  return {
    initialSeconds,
    incrementSeconds: Number(increment),
    ...(most && { maxSeconds: secondsIn(most) }),
  };
}

/** Seconds, unless a unit follows. */
function secondsIn(span: string): number {
  return Number.parseInt(span) * (UNIT_SECONDS[span.slice(-1)] ?? 1);
}

export function computerLevel(text: string): ComputerLevel {
  const level = COMPUTER_LEVELS.find((known) => known === text.trim().toLowerCase());
  if (!level) throw new InvalidArgumentError(`It must be one of: ${COMPUTER_LEVELS.join(', ')}.`);
  return level;
}
