import { Transform } from 'class-transformer';

/** A `@Transform` of text, which leaves anything else to be refused. */
export function Normalise(read: (text: string) => unknown): PropertyDecorator {
  return Transform(({ value }: { value: unknown }) => (typeof value === 'string' ? read(value) : value));
}

export function asWord(text: string): string {
  return text.trim().toLowerCase();
}

export function asInteger(text: string): number | string {
  return /^\s*[+-]?\d+(\.0+)?\s*$/.test(text) ? Number(text) : text;
}

export function asBoolean(text: string): boolean | string {
  const word = asWord(text);
  return word === 'true' || word === 'false' ? word === 'true' : text;
}
