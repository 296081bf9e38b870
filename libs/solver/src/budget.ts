/** Asked now and then during a search. The solver itself never looks at a clock. */
export type IsOutOfTime = () => boolean;

export const NEVER: IsOutOfTime = () => false;

export class OutOfTime extends Error {}

/** The result, or nothing if time ran out first. */
export function unlessOutOfTime<Result>(search: () => Result): Result | undefined {
  try {
    return search();
  } catch (error) {
    if (error instanceof OutOfTime) return undefined;
    throw error;
  }
}
