import { InvalidArgumentError, Option } from 'commander';

export function outOption(): Option {
  return new Option(
    '--out <file>',
    'add the sign-in cards to this CSV file, which is never overwritten',
  ).argParser((file) => {
    if (['', '-'].includes(file.trim()))
      throw new InvalidArgumentError('Name a file, or leave --out out to print the cards.');
    return file;
  });
}
