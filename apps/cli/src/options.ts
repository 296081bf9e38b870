import { InvalidArgumentError, Option } from 'commander';

export function urlOption(): Option {
  return new Option(
    '--url <url>',
    'the server (default: FOURFOLD_URL, else the one on this machine, started if need be)',
  );
}

export function wholeNumber(text: string): number {
  if (!/^\s*[1-9]\d{0,8}\s*$/.test(text)) throw new InvalidArgumentError('It must be a whole number from 1.');
  return Number(text);
}

export function wholeNumberOrZero(text: string): number {
  if (!/^\s*\d{1,9}\s*$/.test(text)) throw new InvalidArgumentError('It must be a whole number.');
  return Number(text);
}
