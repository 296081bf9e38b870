/** Each fault by its name, with the count that it is in. */
export const FAULT_KINDS = {
  'illegal move': 'illegal',
  'endless output': 'illegal',
  timeout: 'timeout',
  'timeout with endless output': 'timeout',
  crash: 'crash',
  'syntax error': 'crash',
  'no agent': 'crash',
  'process left behind': 'crash',
} as const;

export type FaultKind = (typeof FAULT_KINDS)[keyof typeof FAULT_KINDS];

export interface Fault {
  readonly name: keyof typeof FAULT_KINDS;
  /** For the program's author, in a sentence. */
  readonly why: string;
  /** The last lines of its standard error. */
  readonly errors: readonly string[];
}

export function isFault(answer: object): answer is Fault {
  return 'why' in answer;
}
