import type { Restored } from '#server';
import { counted } from '../shell.js';

export const STEP_LABELS = { import: 'Importing', projections: 'Building the read models' };

type Outcome = Omit<Restored, 'file' | 'madeAt' | 'later' | 'setAside' | 'isProjected' | 'hasOtherKey'>;

/** What an import or a restore has done beside copying the file, and what it could not bring. */
export function notesOn(outcome: Outcome): string[] {
  const { placeholders, repeated, withoutToken, webhooksLeft, hasShutOutList, hasSigningKey } = outcome;
  const has = placeholders === 1 ? 'has' : 'have';
  return [
    placeholders > 0 &&
      `${counted(placeholders, 'player')} had no row, and ${has} a placeholder name and no token. Rename them, and give them new tokens.`,
    repeated > 0 &&
      `Done again from shut-out.ndjson: ${counted(repeated, 'later change')} that erased, suspended, reinstated or revoked.`,
    withoutToken.length > 0 &&
      `These players need a new token or card, since theirs was ended or replaced later: ${withoutToken.join(', ')}.`,
    !hasShutOutList &&
      'No shut-out.ndjson lies beside the file, so whoever was erased, suspended or shut out after it was written is back. Do those again.',
    webhooksLeft > 0 &&
      `Not brought: the address and secret of ${counted(webhooksLeft, 'webhook')}. Create them again.`,
    !hasSigningKey &&
      'Not brought: the signing key. Before the first start, set FOURFOLD_SIGNING_KEY to the old one (in the old data directory, the file signing-key), or its checkpoints and new ones will not match.',
  ].filter((note) => note !== false);
}
