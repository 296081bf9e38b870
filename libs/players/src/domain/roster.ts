import type { FieldError, NameCheck } from '#contract';

class NamesTaken extends Error {
  readonly code = 'name-taken';

  constructor(readonly errors: readonly FieldError[]) {
    const shown = errors.slice(0, 10).map(({ message }) => message);
    const more = errors.length > shown.length ? [`${errors.length - shown.length} more names clash.`] : [];
    super([...shown, ...more, 'Nobody was enrolled.'].join(' '));
  }
}

/** The refusal of a roster in which names are taken or stand twice, if any do. */
export function clashesAmong(
  roster: readonly { name: string }[],
  checks: readonly NameCheck[],
): Error | undefined {
  const firstWith = new Map<string | null, number>();
  const errors = checks.flatMap(({ key, player }, index) => {
    const [field, name, earlier] = [`names.${index}`, roster[index]?.name, firstWith.get(key)];
    firstWith.set(key, earlier ?? index);
    if (player) return { field, message: `The name "${String(name)}" is taken.` };
    return earlier === undefined
      ? []
      : { field, message: `The name "${String(name)}" clashes with names.${earlier}.` };
  });
  return errors.length > 0 ? new NamesTaken(errors) : undefined;
}
