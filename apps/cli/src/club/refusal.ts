import { type Fault, faultText } from '#sheets';
import { Failure } from '../failure.js';
import { counted } from '../shell.js';

export const MOST_SHOWN = 100;

export function inLineOrder(faults: readonly Fault[]): Fault[] {
  return faults.toSorted((a, b) => a.line - b.line);
}

export function refusal(faults: readonly Fault[], conclusion: string): Failure {
  const shown = inLineOrder(faults).slice(0, MOST_SHOWN).map(faultText);
  const more =
    faults.length > MOST_SHOWN ? [`And ${counted(faults.length - MOST_SHOWN, 'more fault')}.`] : [];
  return new Failure([...shown, ...more, conclusion].join('\n'));
}
