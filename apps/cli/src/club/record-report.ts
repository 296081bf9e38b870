import type { NewPlayer } from '#client';
import type { GamesSheet, SkipReason } from '#sheets';
import { counted } from '../shell.js';

/** What `--json` prints. In a dry run, the figures are what they would be. */
export interface RecordReport {
  readonly dryRun: boolean;
  recorded: number;
  known: number;
  /** Of those recorded. `null` in a dry run that has players to enrol. */
  unrated: number | null;
  readonly skipped: GamesSheet['skipped'];
  /** Only names, in a dry run. */
  readonly enrolled: ({ name: string } | (NewPlayer & { link: string }))[];
}

const SKIPPED: Record<SkipReason, string> = {
  unfinished: 'unfinished',
  cancelled: 'cancelled',
  voided: 'voided',
  computer: 'against the computer',
  erased: 'with an erased player',
};

export function reportText({ dryRun, recorded, known, unrated, skipped, enrolled }: RecordReport): string {
  const reasons = (Object.keys(SKIPPED) as SkipReason[]).flatMap((reason) =>
    skipped[reason] ? `${skipped[reason].toLocaleString('en')} ${SKIPPED[reason]}` : [],
  );
  const names = dryRun ? `: ${enrolled.map(({ name }) => name).join(', ')}` : '';
  return [
    reasons.length > 0 && `Skipped: ${reasons.join(', ')}.`,
    enrolled.length > 0 &&
      `${dryRun ? 'Would enrol' : 'Enrolled'} ${counted(enrolled.length, 'player')}${names}.`,
    `${dryRun ? 'Would record' : 'Recorded'} ${counted(recorded, 'game')}` +
      (unrated === null ? '' : ` (${unrated.toLocaleString('en')} unrated)`) +
      `; ${known.toLocaleString('en')} ${known === 1 ? 'was' : 'were'} there already.`,
  ]
    .filter(Boolean)
    .join('\n');
}
