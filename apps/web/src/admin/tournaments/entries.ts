import type { TournamentAuditEntry } from '#client';

type Entries = readonly TournamentAuditEntry[];

/** What is read here of an event's data. */
interface Data {
  readonly round: number;
  readonly pairing?: number;
  readonly pairings: readonly unknown[];
}

/** With a space at each end of each word. */
function wordsOf(text: string): string {
  const plain = text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();
  return ` ${plain.replace(/[\s.,:;]+/g, ' ').trim()} `;
}

/** Whole words are preferred, so that “Ada” does not bring Adam's entries too. */
export function search(entries: Entries, typed: string): Entries {
  const sought = wordsOf(typed);
  if (sought.trim() === '') return entries;
  const texts = entries.map(({ message, actorName, note }) => wordsOf([message, actorName, note].join(' ')));
  const having = (part: string): Entries => entries.filter((_, index) => texts[index]?.includes(part));
  const whole = having(sought);
  return whole.length > 0 ? whole : having(sought.trim());
}

/** How many rounds are paired after these entries. */
export function roundsAfter(entries: Entries): number {
  return entries.reduce((rounds, { type, data }) => {
    if (type === 'RoundPaired') return Math.max(rounds, (data as Data).round);
    return type === 'RoundTakenBack' ? (data as Data).round - 1 : rounds;
  }, 0);
}

/** That of the pairing which the last entry is about, if it is about one. Pairings are numbered as they are made. */
export function roundConcerned(entries: Entries): number | undefined {
  const { pairing = Infinity } = (entries.at(-1)?.data ?? {}) as Data;
  let made = 0;
  for (const { data } of entries.filter(({ type }) => type === 'RoundPaired')) {
    made += (data as Data).pairings.length;
    if (made >= pairing) return (data as Data).round;
  }
  return undefined;
}
